kirkwood_tests(sound_tests
  SOURCES sound_test.cpp
  LIBRARIES kirkwood_sound kirkwood_allocation_counter PkgConfig::sdl)
