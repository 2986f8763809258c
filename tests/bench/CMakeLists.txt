if(NOT KIRKWOOD_TESTS)
  message(FATAL_ERROR "The benchmarks use the tests' scenes: set KIRKWOOD_TESTS=ON")
endif()
find_package(benchmark REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

kirkwood_library(kirkwood_bench_results results.cpp)
target_link_libraries(kirkwood_bench_results PRIVATE nlohmann_json::nlohmann_json)

add_library(kirkwood_avx2_only MODULE avx2_only.cpp)
kirkwood_warnings(kirkwood_avx2_only)
target_link_libraries(kirkwood_avx2_only PRIVATE PkgConfig::hwy)

function(kirkwood_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  kirkwood_program(kirkwood-bench-${name} ${name}_bench.cpp ${arg_SOURCES})
  target_link_libraries(kirkwood-bench-${name}
    PRIVATE kirkwood_bench_results kirkwood_test_support ${arg_LIBRARIES})
endfunction()

kirkwood_benchmark(tick SOURCES bullet_field.cpp plot.cpp
  LIBRARIES PkgConfig::bullet kirkwood_running_server)
target_sources(kirkwood-bench-tick PRIVATE jolt_field.cpp)
kirkwood_benchmark(levels)
kirkwood_benchmark(design LIBRARIES kirkwood_os)
kirkwood_benchmark(kernels LIBRARIES benchmark::benchmark)
kirkwood_benchmark(snapshot LIBRARIES kirkwood_host)
kirkwood_benchmark(room LIBRARIES kirkwood_running_server)
kirkwood_benchmark(clients SOURCES floor.cpp LIBRARIES kirkwood_running_server)
kirkwood_benchmark(load LIBRARIES kirkwood_running_server nlohmann_json::nlohmann_json)
kirkwood_benchmark(web SOURCES lossy_link.cpp LIBRARIES kirkwood_running_server)
kirkwood_benchmark(network LIBRARIES kirkwood_cluster)
kirkwood_benchmark(folder LIBRARIES kirkwood_recorded_match)
kirkwood_benchmark(replay LIBRARIES kirkwood_replays)
foreach(name folder replay)
  target_compile_definitions(kirkwood-bench-${name}
    PRIVATE KIRKWOOD_REPLAY_PROGRAM="$<TARGET_FILE:kirkwood-replay>")
  add_dependencies(kirkwood-bench-${name} kirkwood-replay)
endforeach()
if(KIRKWOOD_CLIENT)
  kirkwood_benchmark(frame LIBRARIES kirkwood_graphics kirkwood_protocol)
endif()

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  target_link_libraries(kirkwood-bench-tick PRIVATE $<TARGET_FILE:Jolt::Jolt>)
  # Jolt's flags go to its own file alone, so that they don't change how our code is compiled.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  get_target_property(options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
  get_target_property(includes Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(builds STREQUAL "DISTRIBUTION")
    # The package offers these to a Release build, though its library was built without them.
    list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
  endif()
  list(TRANSFORM includes PREPEND -isystem)
  set_source_files_properties(jolt_field.cpp PROPERTIES
    COMPILE_DEFINITIONS "KIRKWOOD_JOLT;${definitions}" COMPILE_OPTIONS "${options};${includes}")
endif()
