kirkwood_library(kirkwood_cluster cluster/agreement.cpp cluster/breakdowns.cpp cluster/cluster.cpp
  cluster/hostile.cpp cluster/network.cpp cluster/simulated_server.cpp)
target_link_libraries(kirkwood_cluster
  PUBLIC kirkwood_server kirkwood_test_support kirkwood_allocation_counter
         kirkwood_failing_allocations)

kirkwood_tests(server_tests SOURCES room_test.cpp sharing_test.cpp
  LIBRARIES kirkwood_cluster)

kirkwood_tests(privacy_tests SOURCES privacy_test.cpp
  LIBRARIES kirkwood_cluster GTest::gmock)

kirkwood_program(kirkwood-soak soak.cpp)
target_link_libraries(kirkwood-soak PRIVATE kirkwood_cluster)
kirkwood_program(kirkwood-network-soak network_soak.cpp)
target_link_libraries(kirkwood-network-soak PRIVATE kirkwood_cluster)
add_subdirectory(host)
add_subdirectory(shell)
add_subdirectory(ops)
add_subdirectory(admin)
add_subdirectory(config)
add_subdirectory(storage)
add_subdirectory(web)
