# Files, threads, the clock and the process. With protocol/net/, it is all that a port rewrites.
kirkwood_library(kirkwood_os shared_files.cpp small_file.cpp
  clock_posix.cpp file_posix.cpp process_posix.cpp threads_linux.cpp)
target_link_libraries(kirkwood_os PUBLIC kirkwood_base Threads::Threads)
# A browser has no threads, signals or control groups.
if(NOT EMSCRIPTEN)
  target_sources(kirkwood_os PRIVATE timed_thread.cpp memory_linux.cpp signals_linux.cpp)
endif()
