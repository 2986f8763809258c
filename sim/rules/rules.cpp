#include "sim/rules/rules.hpp"

#include <algorithm>
#include <functional>

namespace kirkwood::sim {

Count Level::asteroid_count() const {
  Count total = 0;
  for (const AsteroidGroup& group : groups) total += group.count;
  return total;
}

bool Level::has_raiders() const {
  return tuning.raider_count > 0 ||
         std::any_of(waves.begin(), waves.end(), std::mem_fn(&Wave::raiders)) ||
         std::any_of(phases.begin(), phases.end(), std::mem_fn(&BossPhase::raiders));
}

bool Level::has_drones() const {
  return tuning.drone_count > 0 ||
         std::any_of(waves.begin(), waves.end(), std::mem_fn(&Wave::drones)) ||
         std::any_of(phases.begin(), phases.end(), std::mem_fn(&BossPhase::drones));
}

Count Level::asteroid_slots() const {
  if (tuning.pool_asteroids > 0) return tuning.pool_asteroids;
  Count falling = 0;
  for (const Wave& wave : waves) falling += wave.asteroids;
  return asteroid_count() + asteroid_count() / 4 + 256 + 16 * falling;
}

Count Level::actor_slots() const {
  constexpr Count kBesidesRaiders = 16;  // the targets, or a boss and its weak points
  const bool used = tuning.campaign_objective != Objective::Burst || tuning.raider_count > 0;
  return (used ? tuning.pool_raiders + kBesidesRaiders : 0) + tuning.pool_spare_actors;
}

Count Level::bolt_slots() const {
  return actor_slots() > 0 ? tuning.pool_bolts : 0;
}

Count Level::missile_slots(Count seats) const {
  constexpr Count kPerSeat = 4;
  return tuning.missile_rounds > 0 ? kPerSeat * seats : 0;
}

float Level::largest_radius_m() const {
  Count rank = 0;
  for (const AsteroidGroup& group : groups) {
    if (group.count > 0) rank = std::max(rank, group.rank);
  }
  for (const Wave& wave : waves) {
    if (wave.asteroids > 0) rank = std::max(rank, wave.rank);
  }
  return tuning.radius_of_rank_m(static_cast<int>(rank));
}

float Level::radius_limit_m() const {
  float limit_m = largest_radius_m();
  for (const AsteroidGroup& group : groups)
    limit_m = std::max(limit_m, tuning.radius_of_rank_m(static_cast<int>(group.rank)));
  return limit_m;
}

Count Rules::score_limit(const Level& level) const {
  if (options.score_limit > 0) return options.score_limit;
  return level.tuning.versus_score_limit * (has_teams() ? 2 : 1);
}

}  // namespace kirkwood::sim
