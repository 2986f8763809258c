#include "tests/sim/arena.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;

constexpr Input kFire{.buttons = Input::kFire};
constexpr Vec3 kStraightAhead{0, 0, -40};

TEST(Shot, InheritsItsShipsVelocityAndExpires) {
  Arena arena;
  arena.ships().velocity.set(0, {10, 0, 0});
  arena.run(kTickSeconds, {.buttons = Input::kFire | Input::kAssistOff});
  const Shots& shots = arena.world().shots;
  EXPECT_TRUE(is_near(shots.velocity[0], {10, 0, -arena.tuning().gun_speed_mps}));
  arena.run(arena.tuning().gun_lifetime_s - 2 * kTickSeconds);
  EXPECT_EQ(shots.count(), 1U);
  arena.run(kTickSeconds);
  EXPECT_EQ(shots.count(), 0U);
}

TEST(Shot, FollowsTheLastAtTheGunsIntervalWhileThePoolHasRoom) {
  Arena roomy({.gun_interval_s = 0.1F});
  roomy.run(0.5F, kFire);
  EXPECT_EQ(roomy.world().shots.count(), 5U);
  Arena cramped({.gun_interval_s = 0.01F, .pool_shots_per_seat = 1});
  cramped.run(0.5F, kFire);
  EXPECT_EQ(cramped.world().shots.count(), cramped.world().shots.capacity());
}

TEST(Shot, HitsAcrossTheSeamAndPushes) {
  Arena arena;
  arena.ships().position.set(0, arena.world().space().moved(Position(0), {0, 0, 20}));
  const Slot iron = arena.add(0, AsteroidKind::Iron, kStraightAhead);
  arena.shoot();
  EXPECT_EQ(arena.count(EventKind::AsteroidHit), 1);
  EXPECT_EQ(arena.world().shots.count(), 0U);
  EXPECT_TRUE(
      is_near(arena.asteroids().velocity[iron],
              kForward * (arena.tuning().gun_push_newton_s / arena.tuning().asteroid_mass_kg)));
}

TEST(Shot, NeverPassesThroughAndHitsTheNearestFirst) {
  // A tick's travel is 33 m, and the targets are half a metre wide.
  for (int distance_m = 5; distance_m < 80; distance_m += 3) {
    Arena arena({.asteroid_radius_m = 0.25F, .gun_speed_mps = 2000, .gun_lifetime_s = 0.1F});
    const Slot far = arena.add(0, AsteroidKind::Rock, {0, 0, -distance_m - 1});
    const Slot near = arena.add(0, AsteroidKind::Rock, {0, 0, -distance_m});
    arena.shoot();
    EXPECT_FALSE(arena.asteroids().is_live(near)) << distance_m << " m";
    EXPECT_TRUE(arena.asteroids().is_live(far)) << distance_m << " m";
  }
}

TEST(Shot, GrazesWithinItsRadiusAndMissesBeyond) {
  for (const float gap_m : {-0.02F, 0.02F}) {
    Arena arena;
    const float reach_m = arena.tuning().asteroid_radius_m + arena.tuning().gun_radius_m;
    arena.add(0, AsteroidKind::Rock, kStraightAhead + kUp * (reach_m + gap_m));
    arena.shoot();
    EXPECT_EQ(arena.count(EventKind::AsteroidHit), gap_m < 0 ? 1 : 0);
  }
}

TEST(Heat, RisesLessForAHeavierRockAndCoolsToZero) {
  float lighter_heat = 1;
  for (const int rank : {1, 2, 3}) {
    Arena arena({.rock_cooling_per_s = 0.05F});
    const Slot rock = arena.add(rank, AsteroidKind::Rock, kStraightAhead);
    arena.shoot();
    const float heat = arena.asteroids().heat[rock];
    EXPECT_LT(heat, lighter_heat / 2);
    lighter_heat = heat;
    arena.run(0.5F);
    EXPECT_NEAR(arena.asteroids().heat[rock], heat - 0.025F, 1e-5);
    arena.run(8);
    EXPECT_EQ(arena.asteroids().heat[rock], 0);
  }
}

TEST(Heat, LargeRockBurstsOnlyUnderSustainedFire) {
  Arena arena;
  arena.add(3, AsteroidKind::Rock, kStraightAhead);
  for (int shot = 0; shot < 40; ++shot) arena.shoot();
  EXPECT_EQ(arena.count(EventKind::AsteroidHit), 40);
  EXPECT_EQ(arena.count(EventKind::AsteroidBurst), 0);
  arena.run(5, kFire);
  EXPECT_GT(arena.count(EventKind::AsteroidBurst), 0);
}

TEST(Heat, IceBurstsSoonerThanRockAndIronNever) {
  const auto hits_to_burst = [](AsteroidKind kind) {
    Arena arena({.iron_heat_per_hit = 100});
    arena.add(1, kind, kStraightAhead);
    for (int shot = 1; shot <= 10; ++shot) {
      arena.shoot();
      if (arena.count(EventKind::AsteroidBurst) > 0) return shot;
    }
    return -static_cast<int>(arena.count(EventKind::AsteroidHit));
  };
  EXPECT_EQ(hits_to_burst(AsteroidKind::Ice), 1);
  EXPECT_EQ(hits_to_burst(AsteroidKind::Rock), 3);
  EXPECT_EQ(hits_to_burst(AsteroidKind::Iron), -10) << "ten hits and no burst";
}

TEST(Burst, FragmentsAreARankDownWithKicksThatSumToZero) {
  for (Count fragments = 1; fragments <= 8; ++fragments) {
    for (const float speed_mps : {3.0F, 60.0F}) {  // the second is the cap
      SCOPED_TRACE(testing::Message() << fragments << " fragments at " << speed_mps << " m/s");
      Arena arena(
          {.asteroid_fragments = fragments, .ice_heat_per_hit = 100, .gun_push_newton_s = 0});
      arena.add(2, AsteroidKind::Ice, kStraightAhead, kForward * speed_mps);
      arena.shoot();
      const Asteroids& asteroids = arena.asteroids();
      ASSERT_EQ(asteroids.count(), fragments);
      Vec3 sum(0);
      for (const Slot slot : asteroids.live()) {
        EXPECT_EQ(asteroids.rank[slot], 1);
        EXPECT_EQ(asteroids.colour[slot], AsteroidKind::Ice);
        EXPECT_LT(length(asteroids.velocity[slot]), 60.001F);
        sum += asteroids.velocity[slot];
      }
      EXPECT_TRUE(is_near(sum / static_cast<float>(fragments), kForward * speed_mps));
      EXPECT_EQ(arena.ships().score[0], 3 * arena.tuning().score_asteroid);
    }
  }
}

TEST(Burst, FragmentsFlyApart) {
  for (const float speed_mps : {0.0F, 50.0F}) {
    Arena arena({.gun_push_newton_s = 0});
    arena.add(1, AsteroidKind::Ice, kStraightAhead, kForward * speed_mps);
    arena.shoot();
    arena.run(3);
    ASSERT_EQ(arena.asteroids().count(), 3U);
    for (Slot a = 0; a < 3; ++a) EXPECT_FALSE(touching(arena.world(), a, (a + 1) % 3)) << speed_mps;
  }
}

TEST(Burst, RankZeroVanishes) {
  Arena arena;
  arena.add(0, AsteroidKind::Rock, kStraightAhead);
  arena.shoot();
  EXPECT_EQ(arena.count(EventKind::AsteroidBurst), 1);
  EXPECT_EQ(arena.asteroids().count(), 0U);
}

TEST(Burst, InAFullPoolMakesOnlyTheFragmentsThatFit) {
  Arena arena({.gun_push_newton_s = 0, .pool_asteroids = 3});
  arena.add(1, AsteroidKind::Ice, kStraightAhead);
  arena.add(0, AsteroidKind::Iron, {100, 0, 0});
  arena.shoot();
  ASSERT_EQ(arena.asteroids().count(), 3U);
  EXPECT_GT(length(arena.asteroids().velocity[0]), 1);
  EXPECT_TRUE(is_near(arena.asteroids().velocity[0], -arena.asteroids().velocity[2]));
}

TEST(Refill, ReplacesLostAsteroidsUpToTheStartingNumber) {
  Simulation simulation(field_rules(100));
  simulation.start();
  for (const Slot slot : {0, 50, 99}) simulation.world().asteroids.free(slot);
  for (int tick = 0; tick < 300; ++tick) simulation.step();
  EXPECT_EQ(simulation.world().asteroids.count(), 100U);
}

}  // namespace
}  // namespace kirkwood::tests
