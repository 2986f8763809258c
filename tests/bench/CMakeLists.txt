if(NOT KIRKWOOD_TESTS)
  message(FATAL_ERROR "The benchmarks use the tests' scenes: set KIRKWOOD_TESTS=ON")
endif()
find_package(benchmark REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

kirkwood_program(kirkwood-bench-tick bullet_field.cpp tick_bench.cpp)
target_link_libraries(kirkwood-bench-tick PRIVATE kirkwood_test_support PkgConfig::bullet
                      benchmark::benchmark)

kirkwood_program(kirkwood-bench-network network_bench.cpp)
target_link_libraries(kirkwood-bench-network PRIVATE kirkwood_cluster)

kirkwood_program(kirkwood-bench-replay replay_bench.cpp)
target_link_libraries(kirkwood-bench-replay PRIVATE kirkwood_replays kirkwood_test_support)
target_compile_definitions(kirkwood-bench-replay
  PRIVATE KIRKWOOD_REPLAY_PROGRAM="$<TARGET_FILE:kirkwood-replay>")
add_dependencies(kirkwood-bench-replay kirkwood-replay)

if(KIRKWOOD_CLIENT)
  kirkwood_program(kirkwood-bench-frame frame_bench.cpp)
  target_link_libraries(kirkwood-bench-frame PRIVATE kirkwood_hud kirkwood_scene kirkwood_autopilot
                        kirkwood_test_support benchmark::benchmark)
endif()
