set(corpus ${PROJECT_SOURCE_DIR}/replays/corpus)
set(sets ${CMAKE_CURRENT_SOURCE_DIR}/sets.sh)

file(GLOB files RELATIVE ${corpus} CONFIGURE_DEPENDS ${corpus}/rules-*/*.kwr)
foreach(file ${files})
  add_test(NAME Corpus.${file} COMMAND kirkwood-replay verify ${corpus}/${file})
endforeach()
add_test(NAME Corpus.TheCurrentVersionHasASetAndReleasedSetsAreUnchanged COMMAND ${sets} check)

kirkwood_program(kirkwood-corpus-record offline_matches.cpp record_main.cpp served_matches.cpp)
target_link_libraries(kirkwood-corpus-record PRIVATE kirkwood_cluster)
target_compile_options(kirkwood-corpus-record PRIVATE -O0)
add_custom_target(record-corpus
  COMMAND ${sets} record $<TARGET_FILE:kirkwood-corpus-record> USES_TERMINAL VERBATIM)
add_test(NAME Corpus.ASetCanBeRecordedUntilItIsReleased
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/sets_test.sh $<TARGET_FILE:kirkwood-corpus-record>
          $<TARGET_FILE:kirkwood-replay>)

add_subdirectory(checker)
