kirkwood_tests(hud_tests
  SOURCES drawing_test.cpp logic_test.cpp
  LIBRARIES kirkwood_graphics kirkwood_allocation_counter kirkwood_test_support)
