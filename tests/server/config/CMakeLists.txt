kirkwood_tests(config_tests
  SOURCES config_test.cpp key_file_test.cpp rooms_test.cpp typed_settings_test.cpp
  LIBRARIES kirkwood_running_server kirkwood_server
            GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(config_tests PRIVATE KIRKWOOD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
