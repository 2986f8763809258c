# Each folder release-N holds what that release wrote, read or offered. None of it is ever made again.
foreach(release release-1 release-1.1 release-1.2)
  set(samples ${CMAKE_CURRENT_SOURCE_DIR}/${release})
  add_test(NAME Compatibility.SamplesAreUnchanged/${release}
    COMMAND sha256sum --check --quiet --strict ../${release}.sha256 WORKING_DIRECTORY ${samples})
  add_test(NAME Compatibility.SchemasConformToTheReleasedOnes/${release}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/conform.sh ${FLATC_PROGRAM} ${samples}/schemas)
endforeach()

kirkwood_library(kirkwood_program_outputs outputs.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood_program_outputs
  PUBLIC kirkwood_running_server nlohmann_json::nlohmann_json)

kirkwood_program(kirkwood-write-samples write_samples.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood-write-samples PRIVATE kirkwood_program_outputs)
kirkwood_build_on_demand(kirkwood-write-samples)

kirkwood_tests(compatibility_tests *_test.cpp ../fuzz/seeds_test.cpp EXCEPT player_test.cpp)
target_link_libraries(compatibility_tests
  PRIVATE kirkwood_analysis kirkwood_cluster kirkwood_fuzzing kirkwood_program_outputs
          kirkwood-env)
if(KIRKWOOD_CLIENT)
  kirkwood_unit(compatibility_tests player_test.cpp)
  target_link_libraries(compatibility_tests PRIVATE kirkwood_devices)
  kirkwood_runs(kirkwood_program_outputs kirkwood-client)
endif()
