# The part that replays need too.
kirkwood_library(kirkwood_view view/*.cpp wire/rules_codec.cpp)
kirkwood_schemas(kirkwood_view schemas/rules.fbs)
target_link_libraries(kirkwood_view PUBLIC kirkwood_sim)

if(NOT KIRKWOOD_PROGRAMS)
  return()
endif()

# The logic: no socket, thread or clock.
kirkwood_library(kirkwood_protocol replication/*.cpp)
kirkwood_unit(kirkwood_protocol net/address.cpp secure/*.cpp session/*.cpp)
kirkwood_unit(kirkwood_protocol autopilot/*.cpp wire/*.cpp EXCEPT wire/listing_json.cpp)
kirkwood_schemas(kirkwood_protocol schemas/messages.fbs)
target_link_libraries(kirkwood_protocol PUBLIC kirkwood_view PRIVATE PkgConfig::sodium)

if(NOT EMSCRIPTEN)
  kirkwood_library(kirkwood_sockets net/web_sockets.cpp)
  kirkwood_unit(kirkwood_sockets net/*.cpp)
  target_link_libraries(kirkwood_sockets PUBLIC kirkwood_protocol kirkwood_os PRIVATE boost_headers)
  kirkwood_unit(kirkwood_protocol wire/listing_json.cpp OPTIONS ${RUNS_ONCE})
  target_link_libraries(kirkwood_protocol PRIVATE nlohmann_json::nlohmann_json)
endif()
