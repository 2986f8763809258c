#include "sim/state/world.hpp"

#include <algorithm>

#include "sim/math/float_mode.hpp"

namespace kirkwood::sim {

Capacities capacities_of(const Rules& rules) {
  const Count seats = rules.seats;
  Capacities most{.ships = seats};
  for (const Level& level : rules.levels) {
#define KIRKWOOD_RAISE(Type, name, feature, slots) \
  if (rules.has(Feature::feature)) most.name = std::max<Count>(most.name, slots);
    KIRKWOOD_BODY_POOLS(KIRKWOOD_RAISE)
#undef KIRKWOOD_RAISE
  }
  return most;
}

#define KIRKWOOD_MAKE_POOL(Type, name, feature, ...) \
  , name(#name, capacities.name, Feature::feature)

World::World(Rules match_rules) : World(match_rules, capacities_of(match_rules)) {}

World::World(Rules& match_rules, const Capacities& capacities)
    : rules(std::move(match_rules)) KIRKWOOD_BODY_POOLS(KIRKWOOD_MAKE_POOL) {
  KIRKWOOD_ASSERT(!rules.levels.empty());
  const StandardFloatMode float_mode;
  for (const Level& each : rules.levels) spaces_.emplace_back(each.tuning.world_size_m);
  match.random() = rules.seed;
}

void World::start_afresh(std::uint64_t seed) {
  for (Pool* pool : pools()) pool->restore(0);
  match.take(0);
  match.random() = seed;
}

}  // namespace kirkwood::sim
