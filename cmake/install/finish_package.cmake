# CPack runs this on its staging folder. It refuses a package from Debian that lacks the notices,
# and puts a .deb's documentation in the form that Debian's users expect.
cmake_policy(VERSION 3.22)

set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
if(EXISTS /etc/debian_version AND NOT EXISTS ${prefix}/${CPACK_KIRKWOOD_NOTICES})
  message(FATAL_ERROR "The package lacks its third-party notices. The warning above says why.")
endif()
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

file(GLOB pages ${prefix}/${CPACK_KIRKWOOD_MAN_DIR}/man*/*.[1-9])
foreach(page ${pages})
  execute_process(COMMAND gzip -9 --no-name ${page} COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# The notices themselves are outside share/doc, which slim images and minimal systems leave out.
set(copyright ${prefix}/share/doc/${CPACK_PACKAGE_NAME}/copyright)
file(WRITE ${copyright}
  "The copyright notices and licences of the third-party code in the programs are in\n"
  "${CPACK_PACKAGING_INSTALL_PREFIX}/${CPACK_KIRKWOOD_NOTICES}.\n")
cmake_path(REPLACE_FILENAME CPACK_KIRKWOOD_NOTICES web/licences.txt OUTPUT_VARIABLE web_notices)
if(EXISTS ${prefix}/${web_notices})
  file(APPEND ${copyright} "\nThose of the code and fonts in the browser client are in\n"
                           "${CPACK_PACKAGING_INSTALL_PREFIX}/${web_notices}.\n")
endif()
file(CHMOD ${copyright} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
