# tests/server/ builds those of net/, with the others that have real sockets and threads.
kirkwood_tests(protocol_tests autopilot/*_test.cpp secure/*_test.cpp wire/*_test.cpp)
kirkwood_unit(protocol_tests replication/*_test.cpp session/*_test.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(protocol_tests PRIVATE kirkwood_cluster)
target_compile_definitions(protocol_tests PRIVATE
  KIRKWOOD_NOISE_TRANSCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/secure/noise_transcript.py")
