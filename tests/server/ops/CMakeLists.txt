kirkwood_library(kirkwood_running_server running_server.cpp)
target_link_libraries(kirkwood_running_server PUBLIC kirkwood_server kirkwood_test_support)
target_compile_definitions(kirkwood_running_server PUBLIC
  KIRKWOOD_BOTS_PROGRAM="$<TARGET_FILE:kirkwood-bots>"
  KIRKWOOD_REPLAY_PROGRAM="$<TARGET_FILE:kirkwood-replay>"
  KIRKWOOD_SERVER_PROGRAM="$<TARGET_FILE:kirkwood-server>")
kirkwood_runs(kirkwood_running_server kirkwood-bots kirkwood-replay kirkwood-server)

kirkwood_tests(operations_tests
  SOURCES agones_test.cpp containment_test.cpp faults_test.cpp http_test.cpp other_sites_test.cpp web_port_test.cpp
  LIBRARIES kirkwood_running_server GTest::gmock nlohmann_json::nlohmann_json)
