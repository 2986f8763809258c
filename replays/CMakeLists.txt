kirkwood_library(kirkwood_replays *.cpp file/*.cpp recording/*.cpp version/*.cpp)
kirkwood_schemas(kirkwood_replays file/replay.fbs)
target_link_libraries(kirkwood_replays
  PUBLIC kirkwood_os kirkwood_view PRIVATE PkgConfig::xxhash PkgConfig::zstd)

set(KIRKWOOD_COMMIT "" CACHE STRING "The commit that --version names, if git cannot tell")
set(release_source ${CMAKE_CURRENT_BINARY_DIR}/release.cpp)
add_custom_target(kirkwood_release
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DCOMMIT=${KIRKWOOD_COMMIT} -DOUTPUT=${release_source}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/version/write_release.cmake
  BYPRODUCTS ${release_source}
  COMMENT "Checking the commit"
  VERBATIM)
target_sources(kirkwood_replays PRIVATE ${release_source})
add_dependencies(kirkwood_replays kirkwood_release)

if(NOT KIRKWOOD_PROGRAMS)
  return()
endif()

kirkwood_library(kirkwood_provenance provenance/*.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(kirkwood_provenance
  PUBLIC kirkwood_protocol kirkwood_replays PRIVATE PkgConfig::sodium)

if(EMSCRIPTEN)
  return()
endif()

kirkwood_library(kirkwood_analysis analysis/*.cpp inspection/*.cpp)
kirkwood_unit(kirkwood_analysis scenario/*.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(kirkwood_analysis
  PUBLIC kirkwood_provenance PRIVATE kirkwood_levels PkgConfig::utf8proc)

kirkwood_library(kirkwood_results results/*.cpp)
target_link_libraries(kirkwood_results PUBLIC kirkwood_analysis nlohmann_json::nlohmann_json)

kirkwood_program(kirkwood-replay cli/inspect.cpp cli/record.cpp cli/search.cpp cli/series.cpp
                 cli/state_dump.cpp cli/table.cpp)
kirkwood_unit(kirkwood-replay cli/*.cpp OPTIONS ${RUNS_ONCE})
target_link_libraries(kirkwood-replay
  PRIVATE kirkwood_flags kirkwood_levels kirkwood_results)
