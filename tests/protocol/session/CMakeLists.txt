kirkwood_tests(session_tests
  SOURCES prediction_test.cpp reconnecting_test.cpp waiting_test.cpp
  LIBRARIES kirkwood_cluster kirkwood_puppets)
