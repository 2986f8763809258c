kirkwood_tests(viewer_tests
  SOURCES summary_test.cpp viewer_test.cpp
  LIBRARIES GTest::gmock kirkwood_viewer kirkwood_game kirkwood_allocation_counter kirkwood_test_support)
target_compile_definitions(viewer_tests PRIVATE KIRKWOOD_CORPUS="${PROJECT_SOURCE_DIR}/replays/corpus")
