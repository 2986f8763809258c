# The step. It links nothing of os/: no file, thread or clock.
kirkwood_library(kirkwood_sim
  math/float_mode.cpp
  physics/contact_list.cpp
  physics/course_broad_phase.cpp
  physics/courses.cpp
  physics/fast_physics.cpp
  physics/grid.cpp
  physics/kernels.cpp
  physics/sorted_grid.cpp
  play/actors.cpp
  play/attacks.cpp
  play/boss.cpp
  play/bursts.cpp
  play/contacts.cpp
  play/drones.cpp
  play/enemies.cpp
  play/flight.cpp
  play/match.cpp
  play/missiles.cpp
  play/objectives.cpp
  play/pickups.cpp
  play/scaling.cpp
  play/scores.cpp
  play/seats.cpp
  play/ships.cpp
  play/shots.cpp
  play/spawning.cpp
  rules/field.cpp
  rules/keys.cpp
  rules/modes.cpp
  rules/rules.cpp
  rules/validation.cpp
  state/encoding.cpp
  state/invariants.cpp
  state/pool.cpp
  state/world.cpp
  step.cpp)
target_link_libraries(kirkwood_sim
  PUBLIC kirkwood_base glm::glm PRIVATE PkgConfig::hwy PkgConfig::xxhash)
# Public, because the arithmetic in our headers and GLM's is compiled into whoever includes them.
target_compile_options(kirkwood_sim PUBLIC -ffp-contract=off -fno-math-errno)
# Highway includes the first once for each instruction set, and the others inline xxHash.
set_source_files_properties(physics/kernels.cpp state/encoding.cpp state/hash_avx2.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EMSCRIPTEN)
  target_sources(kirkwood_sim PRIVATE state/hash_avx2.cpp)
  set_source_files_properties(state/hash_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(state/encoding.cpp PROPERTIES COMPILE_DEFINITIONS KIRKWOOD_HASH_AVX2)
endif()

foreach(folder base os jobs typed toml levels)
  add_subdirectory(${folder})
endforeach()
if(KIRKWOOD_PROGRAMS AND NOT EMSCRIPTEN)
  add_subdirectory(flags)
endif()
