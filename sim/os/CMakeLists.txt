# Files, threads, the clock and the process. With protocol/net/, it is all that a port rewrites.
kirkwood_library(kirkwood_os shared_files.cpp small_file.cpp)
target_link_libraries(kirkwood_os PUBLIC kirkwood_base Threads::Threads)
if(WIN32)
  set(sources clock file folders memory process signals threads)
  list(TRANSFORM sources APPEND _windows.cpp)
  target_sources(kirkwood_os PRIVATE ${sources} timed_thread.cpp)
  # <windows.h> does not get on with our other files' names, nor they with its macros.
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_library(kirkwood_startup OBJECT startup_windows.cpp program.rc)
  kirkwood_warnings(kirkwood_startup)
  target_link_options(kirkwood_startup INTERFACE
    -Wl,--wrap=_pthread_wait_for_single_object,--wrap=_pthread_wait_for_multiple_objects)
  set_source_files_properties(program.rc PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/program.manifest)
  return()
endif()
target_sources(kirkwood_os PRIVATE
  clock_posix.cpp file_posix.cpp folders_posix.cpp process_posix.cpp threads_linux.cpp)
# A browser has no threads, signals or control groups.
if(NOT EMSCRIPTEN)
  target_sources(kirkwood_os PRIVATE timed_thread.cpp memory_linux.cpp signals_linux.cpp)
endif()
