find_package(GTest REQUIRED)
include(GoogleTest)

# A GoogleTest program; any further arguments make its first unit. Tests spend their time in the
# libraries, so their own code is built for a short compile, unless its unit says otherwise.
function(kirkwood_tests target)
  kirkwood_program(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE kirkwood_test_support kirkwood_allocation_counter
                        GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json)
  target_compile_options(${target} PRIVATE ${RUNS_ONCE})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endfunction()

# Building `target` builds the programs that it starts. Not so under a sanitizer, where CI chooses
# both the programs and the tests; a whole build has them anyway.
function(kirkwood_runs target)
  if(NOT KIRKWOOD_SANITIZE)
    add_dependencies(${target} ${ARGN})
  endif()
endfunction()

foreach(folder support sim protocol replays scenarios server corpus client fuzz compatibility tables)
  add_subdirectory(${folder})
endforeach()
