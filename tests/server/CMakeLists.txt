kirkwood_library(kirkwood_cluster cluster/agreement.cpp cluster/cluster.cpp cluster/network.cpp)
target_link_libraries(kirkwood_cluster
  PUBLIC kirkwood_host kirkwood_test_support kirkwood_allocation_counter)

kirkwood_tests(server_tests SOURCES room_test.cpp LIBRARIES kirkwood_cluster)

kirkwood_program(kirkwood-soak soak.cpp)
target_link_libraries(kirkwood-soak PRIVATE kirkwood_cluster)
