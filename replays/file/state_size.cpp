#include "replays/file/state_size.hpp"

#include <algorithm>

#include "sim/state/encoding.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::replays {

sim::Rules with_asteroid_slots(sim::Rules rules, sim::Count slots) {
  for (sim::Level& level : rules.levels) {
    level.tuning.pool_asteroids = slots;
    sim::Count left = slots;
    for (sim::AsteroidGroup& group : level.groups) {
      group.count = std::min(group.count, left);
      left -= group.count;
    }
  }
  return rules;
}

std::size_t asteroid_slot_bytes(sim::RulesVersion version) {
  const sim::Asteroids empty_pool("asteroids", 0);
  std::size_t bytes = 0;
  for (const sim::ColumnData& column : empty_pool.columns()) {
    if (sim::has_feature(version, column.spec().feature))
      bytes += column.lanes() * column.value_bytes();
  }
  return bytes;
}

std::size_t max_state_bytes_under(const sim::Rules& rules) {
  const std::size_t with_one_slot = sim::max_state_bytes(sim::World(with_asteroid_slots(rules, 1)));
  const std::size_t more_slots = sim::capacities_of(rules).asteroids - 1;
  return with_one_slot + more_slots * asteroid_slot_bytes(rules.version);
}

}  // namespace kirkwood::replays
