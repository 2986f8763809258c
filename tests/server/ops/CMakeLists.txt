kirkwood_tests(operations_tests
  SOURCES agones_test.cpp config_test.cpp faults_test.cpp http_test.cpp running_server.cpp
  LIBRARIES kirkwood_operations kirkwood_test_support GTest::gmock httplib::httplib
            nlohmann_json::nlohmann_json)
target_compile_definitions(operations_tests PRIVATE
  KIRKWOOD_BOTS_PROGRAM="$<TARGET_FILE:kirkwood-bots>"
  KIRKWOOD_REPLAY_PROGRAM="$<TARGET_FILE:kirkwood-replay>"
  KIRKWOOD_SERVER_PROGRAM="$<TARGET_FILE:kirkwood-server>"
  KIRKWOOD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(operations_tests kirkwood-bots kirkwood-replay kirkwood-server)
