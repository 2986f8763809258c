# The logic: no socket, thread or clock.
kirkwood_library(kirkwood_host
  host/access.cpp
  host/address_limits.cpp
  host/admission.cpp
  host/entering.cpp
  host/handshakes.cpp
  host/host.cpp
  host/joins.cpp
  host/memory_bound.cpp
  host/moderation.cpp
  host/renewal.cpp
  host/room_listing.cpp
  host/room_manager.cpp
  host/room_order.cpp
  host/room_plans.cpp
  host/room_recording.cpp
  host/saved_match.cpp
  names.cpp
  room/archive.cpp
  room/choices.cpp
  room/hoarding.cpp
  room/memory.cpp
  room/organising.cpp
  room/room.cpp
  room/room_message_sender.cpp
  room/scheduler.cpp
  room/seating.cpp
  room/snapshot_sender.cpp
  room/worker.cpp
  status.cpp)
target_link_libraries(kirkwood_host
  PUBLIC kirkwood_protocol kirkwood_autopilot kirkwood_replays kirkwood_levels kirkwood_jobs
  PRIVATE kirkwood_typed PkgConfig::utf8proc)

# A browser runs only the logic, for local games, and gives it a log of its own.
if(EMSCRIPTEN)
  return()
endif()
target_sources(kirkwood_host PRIVATE log.cpp)
target_link_libraries(kirkwood_host PRIVATE spdlog::spdlog)

add_subdirectory(storage)

kirkwood_library(kirkwood_recovery recovery/crash_note.cpp recovery/resumer.cpp)
target_link_libraries(kirkwood_recovery PUBLIC kirkwood_storage)

kirkwood_library(kirkwood_service shell/folder_keeper.cpp shell/job_thread.cpp shell/service.cpp)
target_link_libraries(kirkwood_service PUBLIC kirkwood_recovery kirkwood_web_sockets PRIVATE asio_headers)

foreach(folder http web config admin)
  add_subdirectory(${folder})
endforeach()

kirkwood_library(kirkwood_operations
  ops/admin_client.cpp
  ops/agones.cpp
  ops/http_client.cpp
  ops/metrics.cpp
  ops/routes.cpp
  ops/serve.cpp)
target_link_libraries(kirkwood_operations
  PUBLIC kirkwood_configuration
  PRIVATE kirkwood_admin kirkwood_key_file kirkwood_typed kirkwood_web_port PkgConfig::utf8proc
    asio_headers httplib::httplib PkgConfig::prometheus nlohmann_json::nlohmann_json)

kirkwood_program(kirkwood-server main.cpp)
target_link_libraries(kirkwood-server PRIVATE kirkwood_operations kirkwood_server_flags)

# These take no time to run, and optimising them takes long.
set_source_files_properties(ops/admin_client.cpp ops/agones.cpp ops/http_client.cpp ops/routes.cpp
  PROPERTIES COMPILE_OPTIONS -O0)
