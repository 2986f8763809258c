set(KIRKWOOD_COMMIT "" CACHE STRING "The commit that --version names, if git cannot tell")
set(release_source ${CMAKE_CURRENT_BINARY_DIR}/release.cpp)
add_custom_target(kirkwood_release
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DCOMMIT=${KIRKWOOD_COMMIT} -DOUTPUT=${release_source}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/write_release.cmake
  BYPRODUCTS ${release_source}
  COMMENT "Checking the commit"
  VERBATIM)

kirkwood_library(kirkwood_version version.cpp ${release_source})
add_dependencies(kirkwood_version kirkwood_release)
target_link_libraries(kirkwood_version PRIVATE kirkwood_base)
