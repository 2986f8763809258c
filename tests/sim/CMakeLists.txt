# The oracle is compiled here, and takes most of the time.
kirkwood_tests(sim_tests broad_phase_test.cpp oracle_test.cpp OPTIONS $<$<CONFIG:Release>:-O2>)
kirkwood_unit(sim_tests *_test.cpp ../support/support_test.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(sim_tests PRIVATE kirkwood_os PkgConfig::xxhash)

kirkwood_library(kirkwood_level_trial levels/trial.cpp)
target_link_libraries(kirkwood_level_trial PUBLIC kirkwood_protocol kirkwood_levels kirkwood_test_support)

kirkwood_program(kirkwood-level-report levels/report.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood-level-report PRIVATE kirkwood_level_trial)
add_test(NAME LevelReport.HasHelp COMMAND kirkwood-level-report --help)
add_test(NAME LevelReport.GivesTheDefaultParAndDoesNotWarnOfVersus
         COMMAND kirkwood-level-report --seeds 1 ${PROJECT_SOURCE_DIR}/docs/examples/iron-rain.toml)
set_tests_properties(LevelReport.GivesTheDefaultParAndDoesNotWarnOfVersus PROPERTIES
  PASS_REGULAR_EXPRESSION " s . 120 s . [0-9]\\.[0-9] " FAIL_REGULAR_EXPRESSION warning)

kirkwood_tests(level_tests levels/*_test.cpp typed/*_test.cpp)
target_link_libraries(level_tests PRIVATE kirkwood_level_trial)
kirkwood_runs(level_tests kirkwood-replay)
