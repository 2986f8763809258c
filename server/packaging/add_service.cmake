# CPack runs this on its staging folder. Only the .deb gets the service, whose paths are fixed.
if(CPACK_GENERATOR STREQUAL "DEB")
  file(COPY ${CMAKE_CURRENT_LIST_DIR}/kirkwood-server.service
       DESTINATION ${CPACK_TEMPORARY_DIRECTORY}/lib/systemd/system NO_SOURCE_PERMISSIONS)
  file(COPY ${CMAKE_CURRENT_LIST_DIR}/server.toml
       DESTINATION ${CPACK_TEMPORARY_DIRECTORY}/etc/kirkwood NO_SOURCE_PERMISSIONS)
endif()
