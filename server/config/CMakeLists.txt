# Apart from the server, because clients read the same files.
kirkwood_library(kirkwood_password_file password_file.cpp)
target_link_libraries(kirkwood_password_file PUBLIC kirkwood_os)

kirkwood_library(kirkwood_key_file key_file.cpp)
target_link_libraries(kirkwood_key_file PUBLIC kirkwood_protocol
  PRIVATE kirkwood_password_file kirkwood_typed)

kirkwood_library(kirkwood_configuration
  config_file.cpp configuration.cpp match_settings.cpp other_names.cpp
  settings.cpp values.cpp variables.cpp)
target_link_libraries(kirkwood_configuration
  PUBLIC kirkwood_service kirkwood_http_text
  PRIVATE kirkwood_key_file kirkwood_password_file kirkwood_toml PkgConfig::utf8proc)

kirkwood_library(kirkwood_server_flags command_line.cpp)
target_link_libraries(kirkwood_server_flags PUBLIC kirkwood_configuration PRIVATE CLI11::CLI11)

# These take no time to run, and optimising them takes long.
set_source_files_properties(command_line.cpp config_file.cpp other_names.cpp
  PROPERTIES COMPILE_OPTIONS -O0)
