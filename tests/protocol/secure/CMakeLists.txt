kirkwood_tests(secure_tests
  SOURCES channel_test.cpp noise_test.cpp
  LIBRARIES kirkwood_protocol kirkwood_test_support nlohmann_json::nlohmann_json)
