#include <algorithm>
#include <numbers>

#include "sim/math/float_mode.hpp"
#include "sim/rules/rules.hpp"

namespace kirkwood::sim {

Level field_level(Count asteroids) {
  KIRKWOOD_ASSERT(asteroids <= kMaxAsteroids);
  constexpr double kFill = 0.02;
  const StandardFloatMode float_mode;

  Level level{.name = "Field", .briefing = "An endless sandbox."};
  level.tuning.asteroid_radius_m = 1;
  level.tuning.asteroid_mass_kg = 1000;
  level.tuning.world_speed_cap_mps = 30;
  level.tuning.world_refill_s = 0.5F;

  double volume = 0;
  Count left = asteroids;
  for (int rank = kMaxRank; rank >= 0; --rank) {
    // Sizes come in the ratio 8 : 4 : 2 : 1, and each has the same mean energy.
    const Count count = rank == 0 ? left : (asteroids * (8U >> rank) + 7) / 15;
    const float radius_m = level.tuning.radius_of_rank_m(rank);
    const float cubed = radius_m * radius_m * radius_m;
    const auto add = [&](AsteroidKind kind, Count share) {
      if (share == 0) return;
      level.groups.push_back({.count = share,
                              .rank = static_cast<Count>(rank),
                              .kind = kind,
                              .speed_mps = 10 / std::sqrt(cubed)});
    };
    add(AsteroidKind::Rock, count - count / 4 - count / 10);
    add(AsteroidKind::Ice, count / 4);
    add(AsteroidKind::Iron, count / 10);
    volume += 4 * std::numbers::pi / 3 * cubed * count;
    left -= count;
  }
  level.tuning.world_size_m = Vec3(std::max(100.0F, cube_root(volume / kFill)));
  return level;
}

}  // namespace kirkwood::sim
