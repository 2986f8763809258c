kirkwood_library(kirkwood_puppets puppets.cpp)
target_link_libraries(kirkwood_puppets PUBLIC kirkwood_host kirkwood_test_support)

kirkwood_tests(host_tests
  SOURCES handshake_test.cpp isolation_test.cpp joining_test.cpp
  LIBRARIES kirkwood_puppets kirkwood_cluster kirkwood_key_file)
