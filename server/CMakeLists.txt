include(config/password_file.cmake)

# The logic: no socket, thread or clock.
kirkwood_library(kirkwood_host
  host/address_limits.cpp
  host/handshakes.cpp
  host/host.cpp
  host/joins.cpp
  host/lobby.cpp
  host/memory_bound.cpp
  log.cpp
  room/archive.cpp
  room/memory.cpp
  room/room.cpp
  room/seating.cpp
  room/worker.cpp)
target_link_libraries(kirkwood_host
  PUBLIC kirkwood_protocol kirkwood_autopilot kirkwood_replays Threads::Threads
  PRIVATE spdlog::spdlog)

kirkwood_library(kirkwood_service shell/service.cpp shell/timed_thread.cpp shell/udp_socket.cpp
  storage/replay_files.cpp storage/resume.cpp)
target_link_libraries(kirkwood_service PUBLIC kirkwood_host PRIVATE asio_headers)

kirkwood_library(kirkwood_key_file config/key_file.cpp)
target_link_libraries(kirkwood_key_file PUBLIC kirkwood_protocol PRIVATE kirkwood_password_file)

kirkwood_library(kirkwood_operations
  config/configuration.cpp
  config/settings.cpp
  config/sources.cpp
  ops/agones.cpp
  ops/crash_guard.cpp
  ops/http_client.cpp
  ops/http_server.cpp
  ops/metrics.cpp
  ops/routes.cpp
  ops/serve.cpp)
target_link_libraries(kirkwood_operations
  PUBLIC kirkwood_service
  PRIVATE kirkwood_key_file kirkwood_password_file kirkwood_levels asio_headers httplib::httplib
          PkgConfig::prometheus nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

kirkwood_program(kirkwood-server config/command_line.cpp main.cpp)
target_link_libraries(kirkwood-server PRIVATE kirkwood_operations CLI11::CLI11)
# These take no time to run, and optimising them takes long.
set_source_files_properties(config/command_line.cpp config/sources.cpp ops/agones.cpp
  ops/http_client.cpp ops/http_server.cpp ops/routes.cpp PROPERTIES COMPILE_OPTIONS -O0)
