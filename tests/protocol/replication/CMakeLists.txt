kirkwood_tests(replication_tests
  SOURCES agreement_test.cpp congestion_test.cpp detail_test.cpp replication_test.cpp
          rules_2_test.cpp status_test.cpp
  LIBRARIES kirkwood_cluster kirkwood_puppets)
