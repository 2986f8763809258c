kirkwood_library(kirkwood_sim
  base/assert.cpp
  base/huge_pages.cpp
  base/text.cpp
  math/float_mode.cpp
  physics/courses.cpp
  physics/fast_physics.cpp
  physics/grid.cpp
  physics/kernels.cpp
  play/bursts.cpp
  play/contacts.cpp
  play/drones.cpp
  play/flight.cpp
  play/match.cpp
  play/pickups.cpp
  play/seats.cpp
  play/ships.cpp
  play/shots.cpp
  play/spawning.cpp
  rules/field.cpp
  rules/keys.cpp
  rules/rules.cpp
  rules/validation.cpp
  state/encoding.cpp
  state/invariants.cpp
  state/pool.cpp
  state/world.cpp
  step.cpp)
target_link_libraries(kirkwood_sim PUBLIC glm::glm PRIVATE PkgConfig::hwy PkgConfig::xxhash)
# Public, because the arithmetic in our headers and GLM's is compiled into whoever includes them.
target_compile_options(kirkwood_sim PUBLIC -ffp-contract=off -fno-math-errno)
add_subdirectory(typed)
add_subdirectory(levels)
