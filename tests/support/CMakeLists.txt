# Apart from the rest, because linking them replaces the program's malloc and its operator new.
kirkwood_library(kirkwood_allocation_counter allocation_counter.cpp)
kirkwood_library(kirkwood_failing_allocations failing_allocations.cpp)
target_link_libraries(kirkwood_failing_allocations PUBLIC kirkwood_sim)

kirkwood_library(kirkwood_test_support *.cpp EXCEPT support_test.cpp)
target_link_libraries(kirkwood_test_support PUBLIC kirkwood_sim)
target_compile_definitions(kirkwood_test_support INTERFACE
  KIRKWOOD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  KIRKWOOD_CORPUS="${PROJECT_SOURCE_DIR}/replays/corpus"
  KIRKWOOD_DOCS="${PROJECT_SOURCE_DIR}/docs"
  KIRKWOOD_SAMPLES="${PROJECT_SOURCE_DIR}/tests/compatibility"
  KIRKWOOD_BOTS_PROGRAM="$<TARGET_FILE:kirkwood-bots>"
  KIRKWOOD_REPLAY_PROGRAM="$<TARGET_FILE:kirkwood-replay>"
  KIRKWOOD_SERVER_PROGRAM="$<TARGET_FILE:kirkwood-server>")
if(KIRKWOOD_CLIENT)
  target_compile_definitions(kirkwood_test_support INTERFACE
    KIRKWOOD_CLIENT_PROGRAM="$<TARGET_FILE:kirkwood-client>")
endif()
