# Each folder release-N holds what that release wrote, read or offered. None of it is ever made again.
set(release ${CMAKE_CURRENT_SOURCE_DIR}/release-1)

add_test(NAME Compatibility.SamplesAreUnchanged
  COMMAND sha256sum --check --quiet --strict ../release-1.sha256 WORKING_DIRECTORY ${release})
add_test(NAME Compatibility.SchemasConformToTheReleasedOnes
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/conform.sh ${FLATC_PROGRAM} ${release}/schemas)

kirkwood_tests(compatibility_tests
  SOURCES files_test.cpp programs_test.cpp wire_test.cpp
  LIBRARIES kirkwood_puppets kirkwood_running_server GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(compatibility_tests PRIVATE KIRKWOOD_RELEASE="${release}")
if(KIRKWOOD_CLIENT)
  target_sources(compatibility_tests PRIVATE player_test.cpp)
  target_link_libraries(compatibility_tests PRIVATE kirkwood_settings)
  target_compile_definitions(compatibility_tests PRIVATE
    KIRKWOOD_CLIENT_PROGRAM="$<TARGET_FILE:kirkwood-client>")
  add_dependencies(compatibility_tests kirkwood-client)
endif()
