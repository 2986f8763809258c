kirkwood_tests(shell_tests
  SOURCES service_test.cpp
  LIBRARIES kirkwood_server kirkwood_allocation_counter kirkwood_test_support)
