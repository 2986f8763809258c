kirkwood_tests(admin_tests
  SOURCES admin_test.cpp bans_test.cpp
  LIBRARIES kirkwood_running_server kirkwood_server GTest::gmock nlohmann_json::nlohmann_json)
