# How the project's libraries, programs and schemas are declared.

if(WIN32)
  set(KIRKWOOD_OTHER_SYSTEMS "posix|linux")
else()
  set(KIRKWOOD_OTHER_SYSTEMS "windows")
endif()

# For a unit's OPTIONS, where optimising would take longer than the code ever runs. RUNS_ONCE is for
# flags and messages, and RUNS_SELDOM for what reads a file or answers a request.
set(RUNS_ONCE $<$<CONFIG:Release>:$<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O0>>)
set(RUNS_SELDOM $<$<CONFIG:Release>:$<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-Og>>)

# A switch that misses one of its enum's values never compiles.
function(kirkwood_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wnon-virtual-dtor -Werror=switch
                         -Wno-missing-field-initializers $<$<BOOL:${KIRKWOOD_WERROR}>:-Werror>)
endfunction()

# kirkwood_unit(TARGET FILE... [EXCEPT file...] [OPTIONS flag...]) compiles the files as one unit of
# TARGET, since most of a file's compile time goes to the same headers as its neighbours'. An edit
# compiles its whole unit again, so keep each to a few seconds.
#
# A FILE with a * leaves out what an earlier unit has taken, and the files for another system.
function(kirkwood_unit target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT;OPTIONS")
  get_property(taken GLOBAL PROPERTY KIRKWOOD_FILES_IN_UNITS)
  list(TRANSFORM arg_EXCEPT PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set(files)
  foreach(pattern ${arg_UNPARSED_ARGUMENTS})
    cmake_path(ABSOLUTE_PATH pattern NORMALIZE OUTPUT_VARIABLE found)
    if(pattern MATCHES "[*]")
      string(REGEX REPLACE "[][?]" "[\\0]" found "${found}") # for a checkout whose path has those
      file(GLOB found CONFIGURE_DEPENDS ${found})
      list(FILTER found EXCLUDE REGEX "_(${KIRKWOOD_OTHER_SYSTEMS})[.]cpp$")
      list(REMOVE_ITEM found ${taken} ${files} ${arg_EXCEPT})
    endif()
    list(APPEND files ${found})
  endforeach()
  set_property(GLOBAL APPEND PROPERTY KIRKWOOD_FILES_IN_UNITS ${files})

  # Relative paths let checkouts in different folders share one compiler cache.
  set(folder ${PROJECT_BINARY_DIR}/units)
  set(text "")
  foreach(file ${files})
    file(RELATIVE_PATH file ${folder} ${file})
    string(APPEND text "#include \"${file}\"\n")
  endforeach()
  get_property(earlier TARGET ${target} PROPERTY KIRKWOOD_UNITS)
  list(LENGTH earlier number)
  set(unit ${folder}/${target}-${number}.cpp)
  file(CONFIGURE OUTPUT ${unit} CONTENT "@text@" @ONLY)
  set_property(TARGET ${target} APPEND PROPERTY KIRKWOOD_UNITS ${unit})
  target_sources(${target} PRIVATE ${unit})
  # GCC's budget for inlining is for one file. Shared by many, it runs out before the hot loops.
  list(LENGTH files count)
  if(count GREATER 1 AND NOT arg_OPTIONS AND NOT KIRKWOOD_SANITIZE)
    set(arg_OPTIONS $<$<CXX_COMPILER_ID:GNU>:--param=large-unit-insns=${count}0000>)
  endif()
  # GCC takes the included files for headers, and would warn of their private types.
  set_property(SOURCE ${unit} PROPERTY COMPILE_OPTIONS ${arg_OPTIONS}
               $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# A static library in the current top folder; any further arguments make its first unit. Its include
# root holds a link to that folder and nothing else, so a header of a top folder that it does not
# link fails to compile.
function(kirkwood_library target)
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX REPLACE "/.*" "" folder ${path})
  set(root ${PROJECT_BINARY_DIR}/include/${folder})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  add_library(${target} STATIC)
  target_include_directories(${target} PUBLIC ${root})
  kirkwood_warnings(${target})
  if(ARGN)
    kirkwood_unit(${target} ${ARGN})
  endif()
endfunction()

function(kirkwood_program target)
  add_executable(${target})
  if(NOT EMSCRIPTEN)
    target_link_libraries(${target} PRIVATE kirkwood_startup)
  endif()
  kirkwood_warnings(${target})
  kirkwood_unit(${target} ${ARGN})
endfunction()

# What neither users nor tests need is built only by name. CI builds it all, so that it cannot rot.
add_custom_target(kirkwood_on_demand)
function(kirkwood_build_on_demand target)
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(kirkwood_on_demand ${target})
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
