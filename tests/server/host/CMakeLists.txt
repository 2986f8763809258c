kirkwood_library(kirkwood_puppets puppets.cpp)
target_link_libraries(kirkwood_puppets PUBLIC kirkwood_host kirkwood_test_support)

kirkwood_tests(host_tests
  SOURCES handshake_test.cpp isolation_test.cpp joining_test.cpp
  LIBRARIES kirkwood_puppets kirkwood_cluster kirkwood_server)

kirkwood_tests(admission_tests
  SOURCES containment_test.cpp fair_share_test.cpp load_test.cpp names_test.cpp
  LIBRARIES kirkwood_cluster GTest::gmock)

kirkwood_tests(lobby_tests
  SOURCES listing_test.cpp lobby_test.cpp operator_test.cpp
  LIBRARIES kirkwood_cluster GTest::gmock)
