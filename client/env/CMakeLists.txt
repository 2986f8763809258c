# The library for bots. Tests link its logic, and users get the shared library around that.
kirkwood_library(kirkwood_env batch.cpp episode.cpp observation.cpp saved_state.cpp)
kirkwood_unit(kirkwood_env remote.cpp setup.cpp OPTIONS ${RUNS_SELDOM})
target_link_libraries(kirkwood_env
  PUBLIC kirkwood_client_net kirkwood_levels kirkwood_results PRIVATE kirkwood_user_files)

add_library(kirkwood-env SHARED)
kirkwood_warnings(kirkwood-env)
kirkwood_unit(kirkwood-env c_api.cpp)
target_link_libraries(kirkwood-env PRIVATE kirkwood_env)
target_include_directories(kirkwood-env INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(kirkwood-env PRIVATE LINKER:--version-script=${exports} LINKER:--gc-sections)
set_target_properties(kirkwood-env PROPERTIES
  EXPORT_NAME env SOVERSION 1 LINK_DEPENDS ${exports} INSTALL_RPATH_USE_LINK_PATH ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# All that goes into it must suit a shared library. Only the C functions are exported, so calls
# within it can be inlined as in a program.
function(kirkwood_make_relocatable target)
  get_target_property(type ${target} TYPE)
  get_target_property(is_done ${target} POSITION_INDEPENDENT_CODE)
  if(NOT type STREQUAL STATIC_LIBRARY OR is_done)
    return()
  endif()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  list(FILTER libraries INCLUDE REGEX "^kirkwood_")
  foreach(library ${libraries})
    kirkwood_make_relocatable(${library})
  endforeach()
endfunction()
kirkwood_make_relocatable(kirkwood_env)

# The Python package, as `./run python` imports it. Its wheel takes the component `python`.
set(package ${PROJECT_BINARY_DIR}/python/kirkwood)
add_custom_target(kirkwood-python
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/client/python/kirkwood ${package}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:kirkwood-env> ${package}/libkirkwood-env.so
  VERBATIM)
install(PROGRAMS $<TARGET_FILE:kirkwood-env> RENAME libkirkwood-env.so DESTINATION kirkwood
        COMPONENT python EXCLUDE_FROM_ALL)

# For C and C++, only with `cmake --install --component library`. The packages do without it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kirkwood)
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(kirkwood.pc.in kirkwood.pc @ONLY)
write_basic_package_version_file(kirkwood-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS kirkwood-env EXPORT kirkwood LIBRARY COMPONENT library EXCLUDE_FROM_ALL
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY kirkwood DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT library EXCLUDE_FROM_ALL)
install(EXPORT kirkwood NAMESPACE kirkwood:: FILE kirkwood-config.cmake DESTINATION ${cmake_folder}
        COMPONENT library EXCLUDE_FROM_ALL)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/kirkwood-config-version.cmake DESTINATION ${cmake_folder}
        COMPONENT library EXCLUDE_FROM_ALL)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/kirkwood.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT library EXCLUDE_FROM_ALL)
