kirkwood_tests(replays_tests
  SOURCES analysis_test.cpp folders_test.cpp inspection_test.cpp lost_files_test.cpp
          matches_test.cpp program_test.cpp recorder_test.cpp scenario_test.cpp scripted_match.cpp
          verifier_test.cpp
  LIBRARIES kirkwood_replays kirkwood_allocation_counter kirkwood_test_support GTest::gmock
            nlohmann_json::nlohmann_json PkgConfig::zstd Threads::Threads)
target_compile_definitions(replays_tests
  PRIVATE KIRKWOOD_REPLAY_PROGRAM="$<TARGET_FILE:kirkwood-replay>"
          KIRKWOOD_CORPUS="${PROJECT_SOURCE_DIR}/replays/corpus")
kirkwood_runs(replays_tests kirkwood-replay)
