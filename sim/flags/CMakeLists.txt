kirkwood_library(kirkwood_flags flags.cpp)
target_link_libraries(kirkwood_flags PUBLIC kirkwood_typed kirkwood_sim CLI11::CLI11)
# Parsing flags takes no time to run, and optimising it takes long.
set_source_files_properties(flags.cpp PROPERTIES COMPILE_OPTIONS -O0)
