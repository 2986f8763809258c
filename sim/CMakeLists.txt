# The step. It links nothing of os/: no file, thread or clock.
kirkwood_library(kirkwood_sim)
kirkwood_unit(kirkwood_sim physics/kernels.cpp) # Highway includes it once for each instruction set.
kirkwood_unit(kirkwood_sim physics/*.cpp)
kirkwood_unit(kirkwood_sim play/*.cpp step.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EMSCRIPTEN)
  kirkwood_unit(kirkwood_sim state/hash_avx2.cpp OPTIONS -mavx2)
  target_compile_definitions(kirkwood_sim PRIVATE KIRKWOOD_HASH_AVX2)
endif()
kirkwood_unit(kirkwood_sim base/*.cpp math/*.cpp rules/*.cpp state/*.cpp EXCEPT state/hash_avx2.cpp)
target_link_libraries(kirkwood_sim
  PUBLIC glm::glm PRIVATE PkgConfig::hwy PkgConfig::utf8proc PkgConfig::xxhash)
# Public, because the arithmetic in our headers and GLM's is compiled into whoever includes them.
target_compile_options(kirkwood_sim PUBLIC -ffp-contract=off -fno-math-errno)

# Files, threads, the clock, the process, URLs and what people type.
kirkwood_library(kirkwood_os)
target_link_libraries(kirkwood_os PUBLIC kirkwood_sim Threads::Threads
  PRIVATE PkgConfig::uriparser PkgConfig::utf8proc)
if(EMSCRIPTEN) # A browser has no threads, signals or control groups.
  kirkwood_unit(kirkwood_os os/*_posix.cpp os/shared_files.cpp os/small_file.cpp os/threads_linux.cpp)
elseif(WIN32)
  # <windows.h> does not get on with our other files' names, nor they with its macros.
  foreach(name clock file folders memory process signals threads)
    kirkwood_unit(kirkwood_os os/${name}_windows.cpp)
  endforeach()
  kirkwood_unit(kirkwood_os os/shared_files.cpp os/small_file.cpp os/timed_thread.cpp)
  add_library(kirkwood_startup OBJECT os/startup_windows.cpp os/program.rc)
  kirkwood_warnings(kirkwood_startup)
  target_link_options(kirkwood_startup INTERFACE
    -Wl,--wrap=_pthread_wait_for_single_object,--wrap=_pthread_wait_for_multiple_objects)
  set_source_files_properties(os/program.rc
    PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/os/program.manifest)
else()
  kirkwood_unit(kirkwood_os os/*.cpp EXCEPT os/startup_linux.cpp)
  add_library(kirkwood_startup OBJECT os/startup_linux.cpp)
  kirkwood_warnings(kirkwood_startup)
endif()
kirkwood_unit(kirkwood_os jobs/*.cpp typed/*.cpp url/*.cpp)

file(GLOB campaign CONFIGURE_DEPENDS levels/campaign/*.toml)
kirkwood_library(kirkwood_levels levels/*.cpp toml/*.cpp OPTIONS ${RUNS_SELDOM})
kirkwood_embed(kirkwood_levels campaign_texts.inc ${campaign})
target_link_libraries(kirkwood_levels PUBLIC kirkwood_os tomlplusplus::tomlplusplus)

if(KIRKWOOD_PROGRAMS AND NOT EMSCRIPTEN)
  kirkwood_library(kirkwood_flags flags/*.cpp OPTIONS ${RUNS_ONCE})
  target_link_libraries(kirkwood_flags PUBLIC kirkwood_levels CLI11::CLI11)
endif()
