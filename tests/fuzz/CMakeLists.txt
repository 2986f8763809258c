kirkwood_library(kirkwood_fuzzing client_target.cpp script.cpp seeds.cpp server_target.cpp)
target_link_libraries(kirkwood_fuzzing PUBLIC kirkwood_puppets)

kirkwood_tests(fuzz_tests SOURCES seeds_test.cpp LIBRARIES kirkwood_fuzzing)

kirkwood_program(kirkwood-fuzz-seeds write_seeds.cpp)
target_link_libraries(kirkwood-fuzz-seeds PRIVATE kirkwood_fuzzing)

# Without libFuzzer the entry points are only compiled, so that they cannot rot.
foreach(end server client)
  if(KIRKWOOD_FUZZ)
    kirkwood_program(kirkwood-fuzz-${end} entry.cpp)
    target_link_options(kirkwood-fuzz-${end} PRIVATE -fsanitize=fuzzer)
  else()
    kirkwood_library(kirkwood-fuzz-${end} entry.cpp)
  endif()
  target_compile_definitions(kirkwood-fuzz-${end} PRIVATE KIRKWOOD_FUZZ_TARGET=play_to_${end})
  target_link_libraries(kirkwood-fuzz-${end} PRIVATE kirkwood_fuzzing)
endforeach()
