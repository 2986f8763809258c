kirkwood_tests(sim_tests
  SOURCES base_test.cpp change_log_test.cpp combat_test.cpp match_test.cpp
          objectives_test.cpp physics_test.cpp
          ships_test.cpp shots_test.cpp small_file_test.cpp state_test.cpp versus_test.cpp
          weapons_test.cpp whole_match_test.cpp
  LIBRARIES kirkwood_allocation_counter kirkwood_os kirkwood_test_support PkgConfig::xxhash)
# The oracle is compiled here, and takes most of the time.
kirkwood_unit(sim_tests broad_phase_test.cpp oracle_test.cpp OPTIONS $<$<CONFIG:Release>:-O2>)
add_subdirectory(typed)
add_subdirectory(levels)
