kirkwood_library(kirkwood_settings
  bindings.cpp progress.cpp settings.cpp storage.cpp token.cpp toml_file.cpp)
target_link_libraries(kirkwood_settings
  PUBLIC kirkwood_view kirkwood_os
  PRIVATE kirkwood_levels kirkwood_protocol PkgConfig::sdl PkgConfig::sodium kirkwood_toml)
# These files are read once, and optimising their readers takes long.
set_source_files_properties(progress.cpp settings.cpp toml_file.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
