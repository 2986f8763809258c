kirkwood_tests(config_tests
  SOURCES config_test.cpp
  LIBRARIES kirkwood_running_server GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(config_tests PRIVATE KIRKWOOD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
