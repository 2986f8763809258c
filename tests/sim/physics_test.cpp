#include <cfenv>
#include <numbers>

#include "sim/physics/bounce.hpp"
#include "tests/sim/state_checks.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;

/// Sums over bodies, in double precision.
struct Totals {
  glm::dvec3 momentum{0};
  double momentum_sizes = 0;  ///< The scale against which an error in momentum is judged.
  double energy_j = 0;

  void add(Vec3 velocity, double mass_kg) {
    momentum += glm::dvec3(velocity) * mass_kg;
    momentum_sizes += length(velocity) * mass_kg;
    energy_j += mass_kg * length_squared(velocity) / 2;
  }
  double momentum_error(const Totals& before) const {
    return length(Vec3(momentum - before.momentum)) / before.momentum_sizes;
  }
};

Totals totals_of(const World& world) {
  Totals totals;
  for (const Slot slot : world.asteroids.live()) {
    totals.add(world.asteroids.velocity[slot], world.asteroids.mass_kg[slot]);
  }
  return totals;
}

Totals totals_of(const Collider& a, const Collider& b) {
  Totals totals;
  totals.add(a.velocity, a.mass_kg);
  totals.add(b.velocity, b.mass_kg);
  return totals;
}

Collider random_collider(Random random, float cap_mps) {
  const Vec3 velocity = limit_length(random.in_cube(30), 30);
  return {velocity, static_cast<float>(1000 << (3 * random.below(4))), cap_mps};
}

TEST(Bounce, ConservesMomentumAndEnergyBelowTheCap) {
  int bounces = 0;
  for (std::uint64_t seed = 0; seed < 5000; ++seed) {
    std::uint64_t state = seed;
    Collider a = random_collider(Random(state), 200);
    Collider b = random_collider(Random(state), 200);
    const Vec3 offset = Random(state).unit_vector();
    const Totals before = totals_of(a, b);
    bounces += bounce(a, b, offset, 1) > 0 ? 1 : 0;
    ASSERT_LT(totals_of(a, b).momentum_error(before), 1e-5) << "seed " << seed;
    ASSERT_NEAR(totals_of(a, b).energy_j / before.energy_j, 1, 1e-5) << "seed " << seed;
    ASSERT_LE(dot(a.velocity - b.velocity, offset), 1e-4F) << "seed " << seed;
  }
  EXPECT_GT(bounces, 2000);
}

TEST(Bounce, AtTheCapConservesMomentumAndGainsNoEnergy) {
  int capped = 0;
  for (std::uint64_t seed = 0; seed < 5000; ++seed) {
    std::uint64_t state = seed;
    Collider a = random_collider(Random(state), 30);
    Collider b = random_collider(Random(state), 30);
    const Totals before = totals_of(a, b);
    bounce(a, b, Random(state).unit_vector(), 1);
    const Totals after = totals_of(a, b);
    ASSERT_LT(after.momentum_error(before), 1e-5) << "seed " << seed;
    ASSERT_LT(after.energy_j / before.energy_j, 1 + 1e-5) << "seed " << seed;
    ASSERT_LT(std::max(length(a.velocity), length(b.velocity)), 30.001F) << "seed " << seed;
    capped += after.energy_j < 0.999 * before.energy_j ? 1 : 0;
  }
  EXPECT_GT(capped, 500);
}

TEST(Bounce, WithoutRestitutionLeavesBothAtOneSpeed) {
  Collider a{{4, 0, 0}, 3000, 30};
  Collider b{{0, 0, 0}, 1000, 30};
  EXPECT_FLOAT_EQ(bounce(a, b, {2, 0, 0}, 0), 6000);
  EXPECT_EQ(a.velocity, Vec3(3, 0, 0));
  EXPECT_EQ(b.velocity, Vec3(3, 0, 0));
}

TEST(Bounce, ImpactEnergyIsThatOfTheApproachWhichItStops) {
  const auto impact_j = [](float speed_mps, float closing_mps) {
    Collider heavy{{speed_mps + closing_mps, 0, 0}, 1e9F, 200};
    Collider light{{speed_mps, 0, 0}, 2, 50};
    return bounce(heavy, light, kRight, 1);
  };
  EXPECT_NEAR(impact_j(0, 20), 20 * 20, 0.01);
  EXPECT_NEAR(impact_j(0, 40), 40 * 40, 0.01) << "the cap only softens the rebound";
  EXPECT_NEAR(impact_j(0, 60), 60 * 60 - 10 * 10, 0.01);
  EXPECT_EQ(impact_j(50, 10), 0);
}

TEST(Physics, CrowdAtTheCapKeepsItsMomentumAndStaysUnderIt) {
  Level level = crowded_level();
  for (AsteroidGroup& group : level.groups) group.speed_mps = 100;
  Simulation simulation(rules_of(level));
  simulation.start();
  const World& world = simulation.world();
  const Totals before = totals_of(world);
  for (int tick = 0; tick < 1200; ++tick) {
    simulation.step();
    for (const Slot slot : world.asteroids.live()) {
      ASSERT_LT(length(world.asteroids.velocity[slot]), level.tuning.world_speed_cap_mps + 0.01F);
    }
  }
  EXPECT_LT(totals_of(world).momentum_error(before), 1e-6);
  EXPECT_LT(totals_of(world).energy_j, 0.9 * before.energy_j) << "the cap was never met";
}

TEST(Physics, CrowdBelowTheCapKeepsItsEnergy) {
  Level level = crowded_level();
  level.tuning.world_speed_cap_mps = 200;
  level.tuning.gun_speed_mps = 100;
  Simulation simulation(rules_of(level));
  simulation.start();
  const Totals before = totals_of(simulation.world());
  const Vec3 first_velocity = simulation.world().asteroids.velocity[0];
  for (int tick = 0; tick < 1200; ++tick) simulation.step();
  EXPECT_NE(simulation.world().asteroids.velocity[0], first_velocity);
  EXPECT_LT(totals_of(simulation.world()).momentum_error(before), 1e-6);
  EXPECT_NEAR(totals_of(simulation.world()).energy_j / before.energy_j, 1, 1e-5);
}

TEST(Physics, ResultIgnoresTheCallersRoundingMode) {
  const Rules rules = rules_of(crowded_level());
  const auto play = [](Simulation& simulation) {
    RandomPlayers players(4, 1);
    simulation.start();
    for (int tick = 0; tick < 60; ++tick) simulation.step(players.next());
  };
  Simulation usual(rules);
  play(usual);
  std::fesetround(FE_UPWARD);
  Simulation disturbed(rules);
  play(disturbed);
  const int mode_afterwards = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(mode_afterwards, FE_UPWARD);
  EXPECT_TRUE(same_state(usual.world(), disturbed.world()));
}

TEST(Field, IsAsLivelyAfterTenMinutesWithUnitOrientations) {
  Simulation simulation(field_rules(1000));
  simulation.start();
  const World& world = simulation.world();
  const Totals before = totals_of(world);
  for (int second = 0; second < 600; ++second) {
    for (Tick tick = 0; tick < kTicksPerSecond; ++tick) simulation.step();
    ASSERT_TRUE(holds_invariants(world));
  }
  EXPECT_GE(totals_of(world).energy_j, 0.9 * before.energy_j);
  EXPECT_LE(totals_of(world).energy_j, 1.0001 * before.energy_j);
  EXPECT_LT(totals_of(world).momentum_error(before), 1e-6);
  for (const Slot slot : world.asteroids.live()) {
    ASSERT_NEAR(length_squared(world.asteroids.orientation[slot]), 1, 1e-6) << "slot " << slot;
  }
}

TEST(Field, HasTheStatedSizesSpeedsAndFill) {
  Simulation simulation(field_rules(15'000));
  simulation.start();
  const World& world = simulation.world();
  const Asteroids& asteroids = world.asteroids;
  std::array<Count, 4> counts{};
  std::array<double, 4> energy_j{};
  double volume = 0;
  double spin_squared = 0;
  for (const Slot slot : asteroids.live()) {
    const std::uint8_t rank = asteroids.rank[slot];
    const double cubed = 1 << (3 * rank);
    ASSERT_EQ(asteroids.radius_m[slot], 1 << rank);
    ASSERT_EQ(asteroids.mass_kg[slot], 1000 * cubed);
    for (int axis = 0; axis < 3; ++axis) {
      ASSERT_LE(std::abs(asteroids.velocity[slot][axis]), 10.0001 / std::sqrt(cubed));
      ASSERT_LE(std::abs(asteroids.spin[slot][axis]), 1);
    }
    ++counts[rank];
    energy_j[rank] += asteroids.mass_kg[slot] * length_squared(asteroids.velocity[slot]) / 2;
    volume += 4 * std::numbers::pi / 3 * cubed;
    spin_squared += length_squared(asteroids.spin[slot]);
  }
  EXPECT_EQ(counts, (std::array<Count, 4>{8000, 4000, 2000, 1000}));
  // Three components, each uniform in ±v, have a mean square of v² together.
  for (int rank = 0; rank <= kMaxRank; ++rank) {
    EXPECT_NEAR(energy_j[rank] / counts[rank], 50'000, 3000) << "rank " << rank;
  }
  EXPECT_NEAR(spin_squared / asteroids.count(), 1, 0.02);
  const float side_m = world.space().size_m.x;
  EXPECT_EQ(world.space().size_m, Vec3(side_m));
  EXPECT_NEAR(volume / std::pow(side_m, 3), 0.02, 1e-6);
  EXPECT_EQ(world.tuning().world_restitution, 1);
  EXPECT_EQ(world.tuning().world_speed_cap_mps, 30);
  EXPECT_EQ(world.tuning().world_view_range_m, 200);
}

TEST(Field, StartsWithAnyNumberOfAsteroidsAndNoOverlap) {
  for (const Count count : {0, 1, 2, 3, 7, 8, 16, 1000}) {
    Simulation simulation(field_rules(count));
    simulation.start();
    const World& world = simulation.world();
    ASSERT_EQ(world.asteroids.count(), count);
    ASSERT_GE(world.space().size_m.x, 100);
    for (Slot a = 0; a < count; ++a) {
      for (Slot b = 0; b < a; ++b) ASSERT_FALSE(touching(world, a, b)) << count << " asteroids";
    }
    simulation.step();
    ASSERT_TRUE(holds_invariants(world));
  }
  EXPECT_EQ(field_rules(kMaxAsteroids).levels[0].asteroid_count(), kMaxAsteroids);
}

}  // namespace
}  // namespace kirkwood::tests
