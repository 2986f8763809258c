cmake_minimum_required(VERSION 3.22)
project(kirkwood VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "3D Asteroids around a deterministic headless server")

option(KIRKWOOD_CLIENT "Build kirkwood-client (needs SDL2, SDL2_ttf, libepoxy and libpng)" ON)
option(KIRKWOOD_TESTS "Build the tests" ON)
option(KIRKWOOD_BENCHMARKS "Build the benchmarks (needs Bullet and Google Benchmark)" OFF)
option(KIRKWOOD_FUZZ "Link the fuzz targets with libFuzzer (needs Clang)" OFF)
option(KIRKWOOD_WERROR "Treat warnings as errors" OFF)
set(KIRKWOOD_SANITIZE "" CACHE STRING "Sanitizers, as given to -fsanitize=")

include(cmake/toolchain_settings.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

foreach(folder sim protocol replays server client)
  add_subdirectory(${folder})
endforeach()
include(cmake/packaging.cmake)

if(KIRKWOOD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(KIRKWOOD_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
