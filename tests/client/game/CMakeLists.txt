kirkwood_tests(game_tests
  SOURCES buffers_test.cpp play_test.cpp viewer_test.cpp
  LIBRARIES kirkwood_game kirkwood_allocation_counter kirkwood_puppets)
