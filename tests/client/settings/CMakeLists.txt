kirkwood_tests(settings_tests
  SOURCES settings_test.cpp sharing_test.cpp
  LIBRARIES kirkwood_devices kirkwood_test_support PkgConfig::sdl)
