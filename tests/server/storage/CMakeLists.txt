kirkwood_library(kirkwood_recorded_match recorded_match.cpp)
target_link_libraries(kirkwood_recorded_match PUBLIC kirkwood_server kirkwood_test_support)

add_library(kirkwood_bare_volume MODULE bare_volume.cpp)
kirkwood_warnings(kirkwood_bare_volume)
target_link_libraries(kirkwood_bare_volume PRIVATE ${CMAKE_DL_LIBS})

kirkwood_tests(storage_tests
  SOURCES pruning_test.cpp search_test.cpp servers_test.cpp
  LIBRARIES kirkwood_recorded_match kirkwood_running_server GTest::gmock)
target_compile_definitions(storage_tests
  PRIVATE KIRKWOOD_BARE_VOLUME="$<TARGET_FILE:kirkwood_bare_volume>")
add_dependencies(storage_tests kirkwood_bare_volume)
