# Built with the tests, and also without the programs, for .ci/matrix and the mutations.
kirkwood_program(kirkwood-checker main.cpp)
target_link_libraries(kirkwood-checker PRIVATE kirkwood_replays)
target_compile_options(kirkwood-checker PRIVATE -O0)

if(EMSCRIPTEN)
  target_link_options(kirkwood-checker PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
elseif(NOT KIRKWOOD_PROGRAMS)
  option(KIRKWOOD_CONTRACT "Let the compiler fuse multiply-adds, which must break the corpus" OFF)
  if(KIRKWOOD_CONTRACT)
    target_compile_options(kirkwood_sim PRIVATE -ffp-contract=fast)
  endif()
endif()
