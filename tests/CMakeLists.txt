find_package(GTest REQUIRED)
include(GoogleTest)

# A GoogleTest program, whose SOURCES are its first unit. Tests spend their time in the libraries, so
# their own code is built for a short compile.
function(kirkwood_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  kirkwood_program(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  target_compile_options(${target} PRIVATE ${RUNS_ONCE})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endfunction()

# Building `target` builds the programs that it starts. Not so under a sanitizer, where CI leaves out
# the tests that start them; a whole build has them anyway.
function(kirkwood_runs target)
  if(NOT KIRKWOOD_SANITIZE)
    add_dependencies(${target} ${ARGN})
  endif()
endfunction()

foreach(folder support sim protocol replays scenarios server corpus client compatibility tables fuzz)
  add_subdirectory(${folder})
endforeach()
