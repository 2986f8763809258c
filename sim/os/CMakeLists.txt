# Files, threads, the clock and the process. With protocol/net/, it is all that a port rewrites.
kirkwood_library(kirkwood_os shared_files.cpp small_file.cpp timed_thread.cpp
  clock_posix.cpp file_posix.cpp process_posix.cpp
  memory_linux.cpp signals_linux.cpp threads_linux.cpp)
target_link_libraries(kirkwood_os PUBLIC kirkwood_base Threads::Threads)
