kirkwood_library(kirkwood_puppets puppets.cpp storage/recorded_match.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(kirkwood_puppets PUBLIC kirkwood_server kirkwood_test_support)

kirkwood_library(kirkwood_cluster cluster/*.cpp)
target_link_libraries(kirkwood_cluster
  PUBLIC kirkwood_puppets kirkwood_allocation_counter kirkwood_failing_allocations)

kirkwood_library(kirkwood_people_model people/*.cpp)
target_link_libraries(kirkwood_people_model PUBLIC kirkwood_cluster PRIVATE PkgConfig::sodium)

kirkwood_library(kirkwood_running_server ops/running_server.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood_running_server PUBLIC kirkwood_server kirkwood_test_support)
kirkwood_runs(kirkwood_running_server kirkwood-bots kirkwood-replay kirkwood-server)

kirkwood_tests(host_tests runtime/*_test.cpp)
kirkwood_unit(host_tests gateway/*_test.cpp match/*_test.cpp)
kirkwood_unit(host_tests room/*_test.cpp)
target_link_libraries(host_tests PRIVATE kirkwood_people_model)

kirkwood_tests(socket_tests runtime/threads/*_test.cpp ../protocol/net/*_test.cpp)
target_link_libraries(socket_tests PRIVATE kirkwood_server)

kirkwood_tests(database_tests storage/database_server_test.cpp)
kirkwood_unit(database_tests storage/database*_test.cpp)
target_link_libraries(database_tests PRIVATE kirkwood_running_server)

kirkwood_tests(results_tests results/*_test.cpp)
target_link_libraries(results_tests
  PRIVATE kirkwood_client_net kirkwood_running_server kirkwood_signed_match)

add_library(kirkwood_bare_volume MODULE storage/bare_volume.cpp)
kirkwood_warnings(kirkwood_bare_volume)
target_link_libraries(kirkwood_bare_volume PRIVATE ${CMAKE_DL_LIBS})

kirkwood_tests(operations_tests ops/*_test.cpp web/*_test.cpp)
kirkwood_unit(operations_tests admin/*_test.cpp config/*_test.cpp storage/*_test.cpp)
target_link_libraries(operations_tests PRIVATE kirkwood_puppets kirkwood_running_server ZLIB::ZLIB)
target_compile_definitions(operations_tests
  PRIVATE KIRKWOOD_BARE_VOLUME="$<TARGET_FILE:kirkwood_bare_volume>")
add_dependencies(operations_tests kirkwood_bare_volume)

kirkwood_program(kirkwood-soak soak.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood-soak PRIVATE kirkwood_cluster)
kirkwood_program(kirkwood-network-soak network_soak.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood-network-soak PRIVATE kirkwood_cluster)
kirkwood_program(kirkwood-people-soak people_soak.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood-people-soak PRIVATE kirkwood_people_model)
