# Apart from the rest, because linking it replaces the program's malloc.
kirkwood_library(kirkwood_allocation_counter allocation_counter.cpp)

kirkwood_library(kirkwood_failing_allocations failing_allocations.cpp)
target_link_libraries(kirkwood_failing_allocations PUBLIC kirkwood_sim)

kirkwood_library(kirkwood_test_support process.cpp random_levels.cpp reserved_port.cpp scenes.cpp
  temp_folder.cpp)
target_link_libraries(kirkwood_test_support PUBLIC kirkwood_sim)

kirkwood_tests(support_tests
  SOURCES support_test.cpp
  LIBRARIES kirkwood_allocation_counter kirkwood_test_support)
