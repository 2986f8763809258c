kirkwood_tests(site_tests SOURCES fields_test.cpp site_test.cpp
  LIBRARIES kirkwood_server kirkwood_test_support GTest::gmock nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_compile_definitions(site_tests PRIVATE KIRKWOOD_CORPUS="${PROJECT_SOURCE_DIR}/replays/corpus")
