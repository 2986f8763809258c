kirkwood_tests(input_tests
  SOURCES devices_test.cpp
  LIBRARIES kirkwood_input kirkwood_allocation_counter PkgConfig::sdl)
