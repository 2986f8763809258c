# What `cmake --install` installs, and the .deb and tarball that `cpack` makes of it.
include(GNUInstallDirs)

set(programs kirkwood-server kirkwood-bots kirkwood-replay)
if(TARGET kirkwood-client)
  list(APPEND programs kirkwood-client)
endif()
# Libraries from outside the system's folders must still be found after installing.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs})

# One folder, because the schemas include each other by bare name.
file(GLOB schemas CONFIGURE_DEPENDS protocol/schemas/*.fbs replays/file/*.fbs)
install(FILES ${schemas} DESTINATION ${CMAKE_INSTALL_DATADIR}/kirkwood/schemas)
# The browser client, if ./run web has built it.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/kirkwood/web
        DESTINATION ${CMAKE_INSTALL_DATADIR}/kirkwood OPTIONAL)
install(FILES server/monitoring/alerts.yml server/monitoring/dashboard.json
        DESTINATION ${CMAKE_INSTALL_DATADIR}/kirkwood/monitoring)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# Both packages hold the server, so either one replaces the other.
if(TARGET kirkwood-client)
  set(CPACK_PACKAGE_NAME kirkwood)
  set(CPACK_PACKAGE_DESCRIPTION "The game, the server, headless bots and the replay tool.")
  set(CPACK_DEBIAN_PACKAGE_PROVIDES "kirkwood-server (= ${PROJECT_VERSION})")
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS kirkwood-server)
  # Loaded at run time, so dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-dejavu-core, passwd")
else()
  set(CPACK_PACKAGE_NAME kirkwood-server)
  set(CPACK_PACKAGE_DESCRIPTION "The server, headless bots and the replay tool, with no graphics.")
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS kirkwood)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS passwd)
endif()
set(CPACK_DEBIAN_PACKAGE_REPLACES ${CPACK_DEBIAN_PACKAGE_CONFLICTS})

set(CPACK_PACKAGE_CONTACT "Kirkwood maintainers" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME
    ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/server/packaging/add_service.cmake)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/server/packaging/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS_PROGRAM dpkg-shlibdeps)
if(DPKG_SHLIBDEPS_PROGRAM)
  list(APPEND CPACK_GENERATOR DEB)
endif()
include(CPack)
