# Other builds only compile it, so that it is linted and cannot rot.
if(NOT EMSCRIPTEN)
  kirkwood_library(kirkwood_tab *.cpp OPTIONS ${RUNS_ONCE})
  target_link_libraries(kirkwood_tab PRIVATE kirkwood_app)
  kirkwood_build_on_demand(kirkwood_tab)
  return()
endif()

set(exports open make_room join offer_identity watch pause go_back take_events paste finish_text notify
  save_profile frame timer receive note_socket)
list(TRANSFORM exports PREPEND _kirkwood_)
list(JOIN exports , exports)
set(imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
kirkwood_program(kirkwood *.cpp)
target_link_libraries(kirkwood PRIVATE kirkwood_app)
target_link_options(kirkwood PRIVATE
  --no-entry --js-library=${imports} -sEXPORTED_FUNCTIONS=${exports}
  -sEXPORTED_RUNTIME_METHODS=ccall,UTF8ToString,FS,HEAPU8 -sFORCE_FILESYSTEM
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
set_target_properties(kirkwood PROPERTIES LINK_DEPENDS ${imports})

# All that the server is to serve, in one folder.
set(site ${PROJECT_BINARY_DIR}/site)
set(fonts /usr/share/fonts/truetype/dejavu)
file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.png page/*.webmanifest)
file(GLOB library_sources ${KIRKWOOD_LIBRARY_SOURCES}/* ${KIRKWOOD_NEWER_SOURCES}/*)
set(packages fonts-dejavu-core libflatbuffers-dev libglm-dev libtomlplusplus-dev libxxhash-dev)
# Emscripten's notice covers its runtime, and the musl, libc++ and compiler-rt that it links in.
set(runtime_notice ${EMSCRIPTEN_ROOT_PATH}/../doc/emscripten/copyright)
add_custom_target(kirkwood-web
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${site}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${site}
  COMMAND ${CMAKE_COMMAND} -E copy ${page} $<TARGET_FILE:kirkwood>
          $<TARGET_FILE_DIR:kirkwood>/kirkwood.wasm ${fonts}/DejaVuSans.ttf
          ${fonts}/DejaVuSans-Bold.ttf ${site}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${site}/licences.txt "-DSOURCES=${library_sources}"
          "-DPACKAGES=${packages}" -DFILES=${runtime_notice}
          -P ${PROJECT_SOURCE_DIR}/cmake/write_notices.cmake
  VERBATIM)
