kirkwood_tests(input_tests
  SOURCES devices_test.cpp
  LIBRARIES kirkwood_devices kirkwood_allocation_counter PkgConfig::sdl)
