kirkwood_tests(app_tests
  SOURCES desktop.cpp friends_test.cpp menus_test.cpp pad_test.cpp typing_test.cpp window_test.cpp
  LIBRARIES kirkwood_app kirkwood_game kirkwood_test_support GTest::gmock PkgConfig::png)
target_compile_definitions(app_tests PRIVATE
  KIRKWOOD_CORPUS="${PROJECT_SOURCE_DIR}/replays/corpus"
  KIRKWOOD_CLIENT_PROGRAM="$<TARGET_FILE:kirkwood-client>"
  KIRKWOOD_SERVER_PROGRAM="$<TARGET_FILE:kirkwood-server>")
kirkwood_runs(app_tests kirkwood-client kirkwood-server)
