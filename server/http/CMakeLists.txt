kirkwood_library(kirkwood_http_text encodings.cpp networks.cpp)
target_link_libraries(kirkwood_http_text
  PUBLIC kirkwood_protocol PRIVATE kirkwood_typed PkgConfig::sodium ZLIB::ZLIB)
target_compile_definitions(kirkwood_http_text PRIVATE ZLIB_CONST)

kirkwood_library(kirkwood_http http_server.cpp)
target_link_libraries(kirkwood_http
  PUBLIC kirkwood_http_text kirkwood_web_sockets PRIVATE kirkwood_os kirkwood_typed beast_headers)
# Requests are few, and optimising Beast fully takes long.
set_source_files_properties(http_server.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
