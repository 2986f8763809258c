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

include(${CMAKE_CURRENT_LIST_DIR}/install/docs.cmake)
if(KIRKWOOD_TESTS)
  set(stage ${PROJECT_BINARY_DIR}/installed_docs)
  add_test(NAME Packaging.InstalledDocsHaveNoDeadLinks
    COMMAND sh -c [[rm -rf "$DESTDIR" && "$0" --install . --component docs >/dev/null && exec "$@"]]
            ${CMAKE_COMMAND} ${PROJECT_SOURCE_DIR}/docker/check-links.sh
            ${stage}${CMAKE_INSTALL_FULL_DOCDIR})
  set_tests_properties(Packaging.InstalledDocsHaveNoDeadLinks PROPERTIES ENVIRONMENT DESTDIR=${stage})
endif()

# The pages come from running the programs, which a build for another system cannot do.
if(NOT CMAKE_CROSSCOMPILING)
  list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE program_files)
  install_script(man_pages
                 VARIABLES program_files PROJECT_VERSION CMAKE_INSTALL_MANDIR CMAKE_INSTALL_DOCDIR)
endif()

# The libraries whose headers put code into the programs. The rest of them is linked dynamically.
set(notice_packages
  libcli11-dev libflatbuffers-dev libfmt-dev libglm-dev libhwy-dev
  libspdlog-dev libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev prometheus-cpp-dev)
set(notices_file ${CMAKE_INSTALL_DATADIR}/kirkwood/licences.txt)
install_script(notices VARIABLES notice_packages notices_file BOOST_INCLUDE_DIR)

if(TARGET kirkwood-client)
  install(FILES client/packaging/kirkwood-client.desktop client/packaging/kirkwood-replay-viewer.desktop
          DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES client/packaging/kirkwood.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  install(FILES server/web/pages/icon.svg RENAME kirkwood.svg
          DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

# Both packages hold the server, so either one replaces the other.
if(TARGET kirkwood-client)
  set(CPACK_PACKAGE_NAME kirkwood)
  set(CPACK_PACKAGE_DESCRIPTION "The game, the server, headless bots and the replay tool.")
  set(CPACK_DEBIAN_PACKAGE_PROVIDES "kirkwood-server (= ${PROJECT_VERSION})")
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS kirkwood-server)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, hicolor-icon-theme, libegl1")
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

set(CPACK_KIRKWOOD_NOTICES ${notices_file})
set(CPACK_KIRKWOOD_MAN_DIR ${CMAKE_INSTALL_MANDIR})
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/install/finish_package.cmake
    ${PROJECT_SOURCE_DIR}/server/packaging/add_service.cmake)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/server/packaging/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS_PROGRAM dpkg-shlibdeps)
if(DPKG_SHLIBDEPS_PROGRAM)
  list(APPEND CPACK_GENERATOR DEB)
endif()
include(CPack)
