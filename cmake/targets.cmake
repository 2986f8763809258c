# How the project's libraries, programs and schemas are declared.

# A switch that misses one of its enum's values never compiles.
function(kirkwood_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wnon-virtual-dtor -Werror=switch
                         -Wno-missing-field-initializers $<$<BOOL:${KIRKWOOD_WERROR}>:-Werror>)
endfunction()

# A static library in the current top folder. Its include root holds a link to that folder and
# nothing else, so a header of a top folder that it does not link fails to compile.
function(kirkwood_library target)
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX REPLACE "/.*" "" folder ${path})
  set(root ${PROJECT_BINARY_DIR}/include/${folder})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  add_library(${target} STATIC ${ARGN})
  target_include_directories(${target} PUBLIC ${root})
  # These builds spend most of their time on the same headers, so each library is compiled as one
  # file. GCC would take that file's sources for headers, and warn of their private types.
  if(KIRKWOOD_SANITIZE OR EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
  kirkwood_warnings(${target})
endfunction()

function(kirkwood_program target)
  add_executable(${target} ${ARGN})
  if(WIN32)
    target_link_libraries(${target} PRIVATE kirkwood_startup)
  endif()
  kirkwood_warnings(${target})
endfunction()

# Generates NAME_generated.h for each schema, for `target` and whatever links it.
function(kirkwood_schemas target)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/generated)
  file(GLOB shared_schemas ${PROJECT_SOURCE_DIR}/protocol/schemas/*.fbs)
  set(headers)
  foreach(schema ${ARGN})
    get_filename_component(name ${schema} NAME_WE)
    add_custom_command(
      OUTPUT ${out}/${name}_generated.h
      COMMAND ${FLATC_PROGRAM} --cpp --scoped-enums -I ${PROJECT_SOURCE_DIR}/protocol/schemas
              -o ${out} ${CMAKE_CURRENT_SOURCE_DIR}/${schema}
      DEPENDS ${schema} ${shared_schemas}
      VERBATIM)
    list(APPEND headers ${out}/${name}_generated.h)
  endforeach()
  target_sources(${target} PRIVATE ${headers})
  target_include_directories(${target} SYSTEM PUBLIC ${out})
  target_link_libraries(${target} PUBLIC flatbuffers_headers)
endfunction()

# Compiles text files into `target`, whose sources can include `name` for a list of {"file", "text"}.
function(kirkwood_embed target name)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DOUTPUT=${output} -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
