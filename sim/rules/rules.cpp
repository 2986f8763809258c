#include "sim/rules/rules.hpp"

#include <algorithm>

namespace kirkwood::sim {

Count Level::asteroid_count() const {
  Count total = 0;
  for (const AsteroidGroup& group : groups) total += group.count;
  return total;
}

float Level::largest_radius_m() const {
  Count rank = 0;
  for (const AsteroidGroup& group : groups) {
    if (group.count > 0) rank = std::max(rank, group.rank);
  }
  return tuning.radius_of_rank_m(static_cast<int>(rank));
}

std::string_view mode_name(Mode mode) {
  const auto index = static_cast<std::size_t>(mode);
  return index < kModeNames.size() ? kModeNames[index] : "unknown";
}

std::optional<Mode> mode_named(std::string_view name) {
  const auto* found = std::find(kModeNames.begin(), kModeNames.end(), name);
  if (found == kModeNames.end()) return std::nullopt;
  return static_cast<Mode>(found - kModeNames.begin());
}

Capacities capacities_of(const Rules& rules) {
  Capacities most{.ships = rules.seats};
  for (const Level& level : rules.levels) {
    const Tuning& tuning = level.tuning;
    const Count automatic = level.asteroid_count() + level.asteroid_count() / 4 + 256;
    most.asteroids =
        std::max(most.asteroids, tuning.pool_asteroids > 0 ? tuning.pool_asteroids : automatic);
    most.shots = std::max(most.shots, tuning.pool_shots_per_seat * rules.seats);
    most.drones = std::max(most.drones, tuning.pool_drones);
    most.pickups = std::max(most.pickups, tuning.pool_pickups);
  }
  return most;
}

}  // namespace kirkwood::sim
