kirkwood_library(kirkwood_view view/observe.cpp view/view.cpp)
target_link_libraries(kirkwood_view PUBLIC kirkwood_sim)

kirkwood_library(kirkwood_rules_codec wire/rules_codec.cpp)
kirkwood_schemas(kirkwood_rules_codec schemas/rules.fbs)
target_link_libraries(kirkwood_rules_codec PUBLIC kirkwood_sim)

if(NOT KIRKWOOD_PROGRAMS)
  return()
endif()

if(NOT EMSCRIPTEN)
  kirkwood_library(kirkwood_sockets net/sockets.cpp
    $<IF:$<PLATFORM_ID:Windows>,net/sockets_windows.cpp,net/sockets_linux.cpp>)
  target_link_libraries(kirkwood_sockets PUBLIC kirkwood_protocol)

  kirkwood_library(kirkwood_web_sockets net/web_sockets.cpp)
  target_link_libraries(kirkwood_web_sockets PUBLIC kirkwood_sockets PRIVATE kirkwood_os beast_headers)

  kirkwood_library(kirkwood_listing_json wire/listing_json.cpp)
  target_link_libraries(kirkwood_listing_json PUBLIC kirkwood_protocol PRIVATE nlohmann_json::nlohmann_json)
  target_compile_options(kirkwood_listing_json PRIVATE -O0) # Optimising it takes long.
endif()

kirkwood_library(kirkwood_protocol
  net/address.cpp
  replication/change_tracker.cpp
  replication/reliable_state_writer.cpp
  replication/congestion_control.cpp
  replication/dead_reckoning.cpp
  replication/snapshot_builder.cpp
  replication/interest.cpp
  replication/replicator.cpp
  replication/stream.cpp
  replication/viewpoint.cpp
  secure/channel.cpp
  secure/crypto.cpp
  secure/noise.cpp
  session/connection.cpp
  session/lister.cpp
  session/prediction.cpp
  session/replica.cpp
  session/report_pacer.cpp
  session/session.cpp
  session/tick_clock.cpp
  wire/compact.cpp
  wire/entities.cpp
  wire/farewell.cpp
  wire/listing.cpp
  wire/report.cpp
  wire/room_messages.cpp)
kirkwood_schemas(kirkwood_protocol schemas/messages.fbs)
target_link_libraries(kirkwood_protocol PUBLIC kirkwood_view kirkwood_rules_codec
                      PRIVATE PkgConfig::sodium)

add_subdirectory(autopilot)
