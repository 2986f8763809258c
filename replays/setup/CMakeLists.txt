set(KIRKWOOD_COMMIT "" CACHE STRING "The commit that --version names, if git cannot tell")
set(release_source ${CMAKE_CURRENT_BINARY_DIR}/release.cpp)
add_custom_target(kirkwood_release
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DCOMMIT=${KIRKWOOD_COMMIT} -DOUTPUT=${release_source}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/write_release.cmake
  BYPRODUCTS ${release_source}
  COMMENT "Checking the commit"
  VERBATIM)

kirkwood_library(kirkwood_setup match_choice.cpp second_thread.cpp
  small_file.cpp version.cpp ${release_source})
add_dependencies(kirkwood_setup kirkwood_release)
target_link_libraries(kirkwood_setup PUBLIC kirkwood_levels PRIVATE Threads::Threads)

kirkwood_library(kirkwood_shared_files shared_files.cpp)

kirkwood_library(kirkwood_flags flags.cpp)
target_link_libraries(kirkwood_flags PUBLIC kirkwood_typed CLI11::CLI11)

# Parsing flags takes no time to run, and optimising it takes long.
set_source_files_properties(flags.cpp PROPERTIES COMPILE_OPTIONS -O0)
