kirkwood_library(kirkwood_fuzzing *_target.cpp replay_packing.cpp script.cpp seeds.cpp
  OPTIONS $<$<NOT:$<BOOL:${KIRKWOOD_FUZZ}>>:${RUNS_ONCE}>)
target_link_libraries(kirkwood_fuzzing PUBLIC kirkwood_puppets PRIVATE PkgConfig::zstd)

kirkwood_program(kirkwood-fuzz-seeds write_seeds.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood-fuzz-seeds PRIVATE kirkwood_fuzzing)
kirkwood_build_on_demand(kirkwood-fuzz-seeds)

# Without libFuzzer the entry points are only compiled, so that they cannot rot.
function(kirkwood_fuzzer target entry)
  if(KIRKWOOD_FUZZ)
    kirkwood_program(${target} ${entry})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    kirkwood_library(${target} ${entry})
  endif()
  target_link_libraries(${target} PRIVATE kirkwood_fuzzing)
  kirkwood_build_on_demand(${target})
endfunction()

kirkwood_fuzzer(kirkwood-fuzz-replay replay_entry.cpp)
kirkwood_fuzzer(kirkwood-fuzz-web web_entry.cpp)
foreach(end server client)
  kirkwood_fuzzer(kirkwood-fuzz-${end} entry.cpp)
  target_compile_definitions(kirkwood-fuzz-${end} PRIVATE KIRKWOOD_FUZZ_TARGET=play_to_${end})
endforeach()
