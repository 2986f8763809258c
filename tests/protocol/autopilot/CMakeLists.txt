kirkwood_tests(autopilot_tests
  SOURCES autopilot_test.cpp lead_test.cpp
  LIBRARIES kirkwood_protocol kirkwood_allocation_counter kirkwood_test_support)
