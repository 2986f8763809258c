kirkwood_library(kirkwood_fuzzing client_target.cpp script.cpp seeds.cpp server_target.cpp)
target_link_libraries(kirkwood_fuzzing PUBLIC kirkwood_puppets)

kirkwood_library(kirkwood_replay_fuzzing replay_packing.cpp replay_target.cpp)
target_link_libraries(kirkwood_replay_fuzzing
  PUBLIC kirkwood_replays kirkwood_test_support
  PRIVATE PkgConfig::zstd)

kirkwood_library(kirkwood_web_fuzzing web_target.cpp)
target_link_libraries(kirkwood_web_fuzzing PUBLIC kirkwood_server kirkwood_test_support)

set(targets kirkwood_fuzzing kirkwood_replay_fuzzing kirkwood_web_fuzzing)
kirkwood_tests(fuzz_tests SOURCES seeds_test.cpp LIBRARIES ${targets})

kirkwood_program(kirkwood-fuzz-seeds write_seeds.cpp)
target_link_libraries(kirkwood-fuzz-seeds PRIVATE ${targets})

# Without libFuzzer the entry points are only compiled, so that they cannot rot.
function(kirkwood_fuzzer target entry library)
  if(KIRKWOOD_FUZZ)
    kirkwood_program(${target} ${entry})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    kirkwood_library(${target} ${entry})
  endif()
  target_link_libraries(${target} PRIVATE ${library})
endfunction()

kirkwood_fuzzer(kirkwood-fuzz-replay replay_entry.cpp kirkwood_replay_fuzzing)
kirkwood_fuzzer(kirkwood-fuzz-web web_entry.cpp kirkwood_web_fuzzing)
foreach(end server client)
  kirkwood_fuzzer(kirkwood-fuzz-${end} entry.cpp kirkwood_fuzzing)
  target_compile_definitions(kirkwood-fuzz-${end} PRIVATE KIRKWOOD_FUZZ_TARGET=play_to_${end})
endforeach()
