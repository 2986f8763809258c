kirkwood_tests(game_tests
  SOURCES buffers_test.cpp one_thread_test.cpp play_test.cpp
  LIBRARIES kirkwood_game kirkwood_viewer kirkwood_allocation_counter kirkwood_puppets)
