# A project of its own, for .ci/matrix and the mutations: the simulation as sim/CMakeLists.txt
# declares it, the replay reader and writer, and none of the other dependencies.
cmake_minimum_required(VERSION 3.22)
project(kirkwood_checker LANGUAGES CXX)
get_filename_component(PROJECT_SOURCE_DIR ../../.. ABSOLUTE)
set(root ${PROJECT_SOURCE_DIR})

option(KIRKWOOD_CONTRACT "Let the compiler fuse multiply-adds, which must break the corpus" OFF)
include(${root}/cmake/toolchain_settings.cmake)
include(${root}/cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_program(FLATC_PROGRAM flatc REQUIRED)
add_library(flatbuffers_headers INTERFACE)
# Replays hold their levels, so the level parser is declared and never built.
add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)

add_subdirectory(${root}/sim sim EXCLUDE_FROM_ALL)
set_source_files_properties(${root}/sim/physics/kernels.cpp ${root}/sim/state/encoding.cpp
  TARGET_DIRECTORY kirkwood_sim PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(KIRKWOOD_CONTRACT)
  target_compile_options(kirkwood_sim PRIVATE -ffp-contract=fast)
endif()

set(VERSION checker)
set(COMMIT unknown)
configure_file(${root}/replays/setup/release.cpp.in release.cpp)
set(sources
  protocol/wire/rules_codec.cpp
  replays/file/chunk_source.cpp
  replays/file/contents.cpp
  replays/file/fault.cpp
  replays/file/file_lock.cpp
  replays/file/framing.cpp
  replays/file/input_planes.cpp
  replays/file/lookalikes.cpp
  replays/file/output_file.cpp
  replays/file/payloads.cpp
  replays/file/state_size.cpp
  replays/file/writer.cpp
  replays/playback.cpp
  replays/reader.cpp
  replays/verifier.cpp)
list(TRANSFORM sources PREPEND ${root}/)
kirkwood_program(kirkwood-checker main.cpp ${sources} ${PROJECT_BINARY_DIR}/release.cpp)
kirkwood_schemas(kirkwood-checker ../../../protocol/schemas/rules.fbs
                 ../../../replays/file/replay.fbs)
target_include_directories(kirkwood-checker PRIVATE ${root})
target_link_libraries(kirkwood-checker PRIVATE kirkwood_sim PkgConfig::xxhash PkgConfig::zstd)
# The time goes into the simulation, so the rest is built for a short compile.
target_compile_options(kirkwood-checker PRIVATE -O0)
set_target_properties(kirkwood-checker PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
