kirkwood_tests(sound_tests
  SOURCES mixer_threads_test.cpp sound_test.cpp
  LIBRARIES kirkwood_test_support kirkwood_devices kirkwood_allocation_counter PkgConfig::sdl)
