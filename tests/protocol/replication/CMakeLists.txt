kirkwood_tests(replication_tests
  SOURCES waiting_test.cpp
  LIBRARIES kirkwood_cluster kirkwood_puppets)
