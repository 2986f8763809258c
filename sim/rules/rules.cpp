#include "sim/rules/rules.hpp"

#include <algorithm>

namespace kirkwood::sim {

Count Level::asteroid_count() const {
  Count total = 0;
  for (const AsteroidGroup& group : groups) total += group.count;
  return total;
}

Count Level::asteroid_slots() const {
  if (tuning.pool_asteroids > 0) return tuning.pool_asteroids;
  return asteroid_count() + asteroid_count() / 4 + 256;
}

float Level::largest_radius_m() const {
  Count rank = 0;
  for (const AsteroidGroup& group : groups) {
    if (group.count > 0) rank = std::max(rank, group.rank);
  }
  return tuning.radius_of_rank_m(static_cast<int>(rank));
}

}  // namespace kirkwood::sim
