#include "sim/state/world.hpp"

#include "sim/math/float_mode.hpp"

namespace kirkwood::sim {

World::World(Rules match_rules) : World(match_rules, capacities_of(match_rules)) {}

World::World(Rules& match_rules, const Capacities& capacities)
    : rules(std::move(match_rules)),
      asteroids("asteroids", capacities.asteroids),
      ships("ships", capacities.ships),
      shots("shots", capacities.shots),
      drones("drones", capacities.drones),
      pickups("pickups", capacities.pickups) {
  KIRKWOOD_ASSERT(!rules.levels.empty());
  const StandardFloatMode float_mode;
  for (const Level& each : rules.levels) spaces_.emplace_back(each.tuning.world_size_m);
  match.random() = rules.seed;
}

}  // namespace kirkwood::sim
