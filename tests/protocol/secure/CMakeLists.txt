kirkwood_tests(secure_tests
  SOURCES channel_test.cpp noise_test.cpp
  LIBRARIES kirkwood_protocol kirkwood_test_support nlohmann_json::nlohmann_json)
target_compile_definitions(secure_tests PRIVATE
  KIRKWOOD_NOISE_TRANSCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/noise_transcript.py")
