kirkwood_library(kirkwood_toml source_text.cpp toml.cpp)
target_link_libraries(kirkwood_toml PUBLIC kirkwood_typed tomlplusplus::tomlplusplus)
# A file is parsed once, and optimising the parser takes long.
set_source_files_properties(toml.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
