kirkwood_library(kirkwood_level_trial trial.cpp)
target_link_libraries(kirkwood_level_trial
  PUBLIC kirkwood_protocol kirkwood_levels kirkwood_test_support)

kirkwood_program(kirkwood-level-report report.cpp)
target_link_libraries(kirkwood-level-report PRIVATE kirkwood_level_trial)
add_test(NAME LevelReport.HasHelp COMMAND kirkwood-level-report --help)

kirkwood_tests(level_tests
  SOURCES campaign_test.cpp level_file_test.cpp random_levels_test.cpp
  LIBRARIES kirkwood_level_trial GTest::gmock)
target_compile_definitions(level_tests PRIVATE
  KIRKWOOD_DOCS="${PROJECT_SOURCE_DIR}/docs"
  KIRKWOOD_REPLAY_PROGRAM="$<TARGET_FILE:kirkwood-replay>")
kirkwood_runs(level_tests kirkwood-replay)
