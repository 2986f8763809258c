kirkwood_tests(typed_tests
  SOURCES programs_test.cpp typed_test.cpp
  LIBRARIES kirkwood_os kirkwood_test_support GTest::gmock)
target_compile_definitions(typed_tests PRIVATE
  KIRKWOOD_REPLAY_PROGRAM="$<TARGET_FILE:kirkwood-replay>")
kirkwood_runs(typed_tests kirkwood-replay)
