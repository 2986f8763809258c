# The zip that `cpack` makes for Windows. The programs are at its top, and find the rest beside them.
set(KIRKWOOD_WEB_SITE "" CACHE PATH "The built browser client")

find_program(RSVG_PROGRAM rsvg-convert REQUIRED)
find_program(ICOTOOL_PROGRAM icotool REQUIRED)
set(icon ${PROJECT_SOURCE_DIR}/server/web/pages/icon.svg)
foreach(size 16 32 48 256)
  add_custom_command(OUTPUT icon-${size}.png
    COMMAND ${RSVG_PROGRAM} --width ${size} --height ${size} --output icon-${size}.png ${icon}
    DEPENDS ${icon} VERBATIM)
  list(APPEND pictures icon-${size}.png)
endforeach()
add_custom_command(OUTPUT icon.ico icon.rc
  COMMAND ${ICOTOOL_PROGRAM} --create --output icon.ico ${pictures}
  COMMAND ${CMAKE_COMMAND} -E echo "1 ICON icon.ico" > icon.rc
  DEPENDS ${pictures} VERBATIM)
add_library(kirkwood_icon OBJECT icon.rc)
target_link_libraries(kirkwood-client PRIVATE kirkwood_icon)

# cmd.exe and PowerShell leave `verify *.kwr` for the program to expand.
target_link_libraries(kirkwood-replay PRIVATE -l:CRT_glob.o)

file(GLOB libraries ${KIRKWOOD_LIBRARY_SOURCES}/* ${KIRKWOOD_WINDOWS_SOURCES}/* ${KIRKWOOD_NEWER_SOURCES}/*)
file(GLOB boost RELATIVE /usr/share/doc /usr/share/doc/libboost1.*-dev)
set(packages fonts-dejavu-core gcc-mingw-w64-base ${boost} libcli11-dev
  libflatbuffers-dev libfmt-dev libglm-dev libspdlog-dev libtomlplusplus-dev libxxhash-dev
  libz-mingw-w64-dev mingw-w64-common nlohmann-json3-dev)
add_custom_target(kirkwood_notices ALL
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${PROJECT_BINARY_DIR}/licences.txt
          "-DSOURCES=${libraries}" "-DPACKAGES=${packages}"
          -P ${PROJECT_SOURCE_DIR}/cmake/write_notices.cmake
  VERBATIM)

install(TARGETS kirkwood-client kirkwood-server kirkwood-bots kirkwood-replay DESTINATION .)
install(FILES ${PROJECT_BINARY_DIR}/licences.txt DESTINATION .)
set(CMAKE_INSTALL_DOCDIR manual)
include(${CMAKE_CURRENT_LIST_DIR}/install/docs.cmake)
install(DIRECTORY ${KIRKWOOD_WEB_SITE}/ DESTINATION web)
install(DIRECTORY ${KIRKWOOD_WEB_SITE}/ DESTINATION fonts FILES_MATCHING PATTERN *.ttf)
file(GLOB schemas CONFIGURE_DEPENDS protocol/schemas/*.fbs replays/file/*.fbs)
install(FILES ${schemas} DESTINATION schemas)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME kirkwood-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
