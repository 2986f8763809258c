#include "tests/support/random_levels.hpp"

#include <cmath>

#include "sim/math/random.hpp"
#include "sim/rules/validation.hpp"

namespace kirkwood::tests {
namespace {

/// Evenly by ratio, and now and then one of the limits itself.
float between(sim::Random& random, float least, float most) {
  const float share = std::clamp(1.2F * random.fraction() - 0.1F, 0.0F, 1.0F);
  return std::clamp(least * std::pow(most / least, share), least, most);
}

sim::AsteroidGroup random_group(sim::Random& random, sim::Count count, float speed_mps,
                                bool regions) {
  sim::AsteroidGroup group{.count = count, .rank = random.below(4)};
  group.speed_mps =
      random.below(8) == 0 ? 0 : std::min(200.0F, speed_mps * between(random, 0.5F, 2));
  if (random.below(4) == 0) group.drift_mps = random.in_cube(between(random, 1, 200));
  const bool in_a_region = regions && random.below(2) == 0;
  for (int axis = 0; axis < 3 && in_a_region; ++axis) {
    group.center[axis] = random.fraction();
    group.extent[axis] = between(random, count > 500 ? 0.05F : 0.01F, 1);
  }
  return group;
}

sim::Level draw(sim::Random& random, sim::Count asteroids) {
  sim::Level level{.name = "Random"};
  sim::Tuning& tuning = level.tuning;
  tuning.asteroid_radius_m = between(random, 0.25F, 16);
  tuning.world_speed_cap_mps = between(random, 1, 200);
  tuning.world_restitution = std::clamp(2 * random.fraction() - 0.5F, 0.0F, 1.0F);
  const float speed_mps = between(random, 0.5F, 200);
  const std::uint32_t groups = 1U << random.below(6);
  const bool regions = random.below(2) == 0;
  float volume = 0;
  for (sim::Count left = asteroids, group = groups; group > 0; --group) {
    const bool few = group > 1 && random.below(4) == 0;
    const sim::Count count = few ? std::min(left / group, 1 + random.below(10)) : left / group;
    left -= count;
    const sim::AsteroidGroup& added =
        level.groups.emplace_back(random_group(random, count, speed_mps, regions));
    const float radius_m = tuning.radius_of_rank_m(static_cast<int>(added.rank));
    volume += 4.19F * radius_m * radius_m * radius_m * static_cast<float>(count) /
              (added.extent.x * added.extent.y * added.extent.z);
  }
  const float least_fill = random.below(2) == 0 ? 1e-4F : 0.05F;
  const float side_m = std::cbrt(volume / between(random, least_fill, 0.2F));
  const bool cube = random.below(2) == 0;
  const float x = cube ? 1 : between(random, 0.1F, 10);
  const float y = cube ? 1 : between(random, 0.1F, 10);
  tuning.world_size_m = sim::Vec3(x, y, 1 / (x * y)) * side_m;
  return level;
}

}  // namespace

sim::Level random_level(std::uint64_t seed, sim::Count asteroids) {
  sim::Random random(seed);
  while (true) {
    sim::Level level = draw(random, asteroids);
    if (!sim::find_problem(level)) return level;
  }
}

}  // namespace kirkwood::tests
