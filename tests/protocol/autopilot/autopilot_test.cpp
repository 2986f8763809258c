#include <gtest/gtest.h>

#include <algorithm>

#include "protocol/autopilot/controls.hpp"
#include "protocol/view/observe.hpp"
#include "sim/state/encoding.hpp"
#include "tests/protocol/autopilot/arena.hpp"
#include "tests/support/allocation_counter.hpp"

namespace kirkwood::tests {
namespace {

using sim::AsteroidKind;
using sim::EventKind;
using sim::Mode;
using sim::Vec3;

class AutopilotSeeded : public testing::TestWithParam<std::uint64_t> {
 protected:
  static sim::Rules rules(const sim::Level& level = empty_level(), Mode mode = Mode::Field,
                          sim::Count seats = 1) {
    return rules_of(level, mode, GetParam(), seats);
  }
};

INSTANTIATE_TEST_SUITE_P(Seed, AutopilotSeeded, testing::Values(1, 2, 3, 4),
                         testing::PrintToStringParamName());

TEST_P(AutopilotSeeded, HitsSmallFastAsteroids) {
  sim::Level level = empty_level();
  level.tuning.asteroid_radius_m = 1;
  level.groups = {{.count = 150, .rank = 0, .speed_mps = 25}};
  Arena arena(rules(level));
  arena.play(60);
  EXPECT_GE(arena.count(EventKind::AsteroidBurst), 40);
  EXPECT_GE(arena.count(EventKind::AsteroidHit), 0.93 * arena.shots);
}

TEST_P(AutopilotSeeded, ShootsAcrossTheSeamWithOneShot) {
  Arena arena(rules());
  arena.world().ships.position.set(0, sim::Position(1000));
  arena.add(0, AsteroidKind::Rock, Vec3(-30), {8, -5, 0});
  arena.play(2.5F);
  EXPECT_EQ(arena.count(EventKind::AsteroidBurst), 1);
  EXPECT_EQ(arena.shots, 1);
}

TEST_P(AutopilotSeeded, AShipThatWantsToRestDodgesARockFromAcrossTheSeam) {
  for (const bool dodges : {false, true}) {
    Arena arena(rules(), 0);
    sim::World& world = arena.world();
    world.ships.position.set(0, sim::Position(1000));
    arena.add(3, AsteroidKind::Iron, {-90, 0, 0}, {45, 0, 0});
    protocol::View view(sim::capacities_of(world.rules));
    for (int tick = 0; tick < 180; ++tick) {
      protocol::observe(world, arena.simulation.refreshed_physics(), arena.near_ship({}), 200,
                        view);
      const autopilot::Surroundings around(view, arena.near_ship({}), 200);
      const autopilot::SafeVelocity course =
          dodges ? autopilot::safe_velocity(view, view.ships[0], around, Vec3(0))
                 : autopilot::SafeVelocity{};
      arena.inputs[0] = {};
      autopilot::hold_velocity(arena.inputs[0], view.ships[0].flight, course, view.tuning);
      arena.step();
      if (arena.bump_damage > 0) break;
    }
    EXPECT_EQ(arena.bump_damage == 0, dodges);
  }
}

TEST_P(AutopilotSeeded, TakesFarLessDamageInAStreamThanAnIdleShip) {
  sim::Level level = empty_level();
  level.tuning.world_size_m = Vec3(150);
  level.groups = {
      {.count = 250, .kind = AsteroidKind::Iron, .speed_mps = 9, .drift_mps = {18, 0, 0}},
      {.count = 250, .rank = 0, .speed_mps = 12, .drift_mps = {0, 12, 0}}};
  level.tuning.world_refill_s = 0.1F;
  Arena idle(rules(level, Mode::Field, 4), 0);
  Arena flown(rules(level, Mode::Field, 4), 4);
  idle.play(60);
  flown.play(60);
  EXPECT_GT(idle.bump_damage, 150);
  EXPECT_LT(flown.bump_damage, idle.bump_damage / 4);
}

TEST_P(AutopilotSeeded, RoamsWithoutFiringAmongIron) {
  sim::Level level = empty_level();
  level.groups = {{.count = 200, .kind = AsteroidKind::Iron}};
  Arena arena(rules(level));
  const sim::Position start = arena.near_ship({});
  arena.play(5);
  EXPECT_FALSE(arena.world().space().within(start, arena.near_ship({}), 40));
  arena.play(20);
  EXPECT_EQ(arena.shots, 0);
}

TEST_P(AutopilotSeeded, FliesRoundIronThatHidesItsTarget) {
  Arena arena(rules());
  arena.add(3, AsteroidKind::Iron, {25, 0, 0});
  arena.add(0, AsteroidKind::Rock, {48, 0, 0});
  arena.play(10);
  EXPECT_EQ(arena.count(EventKind::AsteroidBurst), 1);
  EXPECT_EQ(arena.shots, 1);
  EXPECT_EQ(arena.bump_damage, 0);
}

TEST_P(AutopilotSeeded, FinishesTheHotAsteroidBeforeANearerColdOne) {
  Arena arena(rules());
  const sim::Slot cold = arena.add(3, AsteroidKind::Rock, {40, 0, 0});
  arena.world().asteroids.heat.set(arena.add(3, AsteroidKind::Rock, {-55, 0, 0}), 0.95F);
  while (arena.count(EventKind::AsteroidBurst) == 0 && arena.world().tick() < 300) {
    arena.play(sim::kTickSeconds);
    ASSERT_EQ(arena.world().asteroids.heat[cold], 0);
  }
  EXPECT_EQ(arena.count(EventKind::AsteroidBurst), 1);
}

TEST_P(AutopilotSeeded, ClearsTheLargestRockDownToItsLastFragment) {
  Arena arena(rules());
  arena.add(3, AsteroidKind::Rock, {60, 0, 0});
  arena.play(70);
  EXPECT_EQ(arena.world().asteroids.count(), 0U);
}

TEST_P(AutopilotSeeded, ShootsDronesBeforeTheyArrive) {
  sim::Level level = empty_level();
  level.tuning.drone_count = 4;
  level.tuning.drone_interval_s = 1.5F;
  level.groups = {{.count = 300}};
  Arena arena(rules(level));
  arena.play(60);
  EXPECT_GE(arena.count(EventKind::DroneShot), 30);
  EXPECT_LE(arena.count(EventKind::DroneExploded), 1);
}

TEST_P(AutopilotSeeded, FetchesANearPickup) {
  Arena arena(rules());
  sim::Pickups& pickups = arena.world().pickups;
  const sim::Slot slot = pickups.take();
  pickups.position.set(slot, arena.near_ship({30, -30, 20}));
  pickups.kind[slot] = sim::PickupKind::RapidFire;
  pickups.life_ticks[slot] = 600;
  arena.play(4);
  EXPECT_EQ(arena.count(EventKind::PickupTaken), 1);
}

TEST_P(AutopilotSeeded, KillsATurningRivalInVersusAndSparesItInTheCampaign) {
  for (const Mode mode : {Mode::Versus, Mode::Campaign}) {
    sim::Level level = empty_level();
    level.tuning.world_size_m = Vec3(200);
    Arena arena(rules(level, mode, 2), 1);
    arena.inputs[1] = {.thrust = {0, 0, -127}, .turn = {12000, 4000, 0}};
    arena.play(40);
    if (mode == Mode::Campaign) {
      EXPECT_EQ(arena.shots, 0);
    } else {
      EXPECT_GE(arena.world().ships.kills[0], 4U);
      EXPECT_GE(arena.count(EventKind::ShipHit), 0.8 * arena.shots);
    }
  }
}

TEST_P(AutopilotSeeded, BotsKillEachOtherInVersus) {
  sim::Level level = empty_level();
  level.tuning.world_size_m = Vec3(240);
  level.groups = {{.count = 100}};
  Arena arena(rules(level, Mode::Versus, 4), 4);
  arena.play(60);
  EXPECT_GE(arena.count(EventKind::ShipKilled), 8);
}

TEST_P(AutopilotSeeded, PlaysFromReorderedViewsWithLostInputs) {
  sim::Level level = sim::field_level(1000);
  level.tuning.pickup_chance = 0;  // a spread shot would count as three hits
  Arena arena(rules(level), 0);
  autopilot::Autopilot pilot(GetParam());
  protocol::View view(sim::capacities_of(arena.world().rules));
  std::uint64_t state = GetParam();
  sim::Random random(state);
  for (int tick = 0; tick < 1800; ++tick) {
    protocol::observe(arena.world(), arena.simulation.refreshed_physics(), arena.near_ship({}), 200,
                      view);
    std::rotate(view.asteroids.begin(),
                view.asteroids.begin() + random.below(view.asteroids.size()), view.asteroids.end());
    const sim::Input input = pilot.fly(view, 0);
    if (random.below(5) != 0) arena.inputs[0] = input;
    arena.step();
  }
  EXPECT_GE(arena.count(EventKind::AsteroidBurst), 30);
  EXPECT_GE(arena.count(EventKind::AsteroidHit), 0.9 * arena.shots);
}

TEST(Surroundings, LeaveOutNothingWithinReachOfACrowd) {
  Arena arena(field_rules(5000, 1, 1), 0);
  protocol::View view(sim::capacities_of(arena.world().rules));
  const sim::Position eye = arena.near_ship({});
  protocol::observe(arena.world(), arena.simulation.refreshed_physics(), eye, 200, view);
  const autopilot::Surroundings around(view, eye, 200);
  const auto within_reach = std::count_if(
      view.asteroids.begin(), view.asteroids.end(), [&](const protocol::AsteroidView& asteroid) {
        return view.space.within(eye, asteroid.position, around.reach_m() + asteroid.radius_m);
      });
  EXPECT_GT(around.reach_m(), 50);
  EXPECT_LT(around.reach_m(), 200);
  EXPECT_EQ(std::ssize(around.indices()), within_reach);
}

TEST(Autopilot, KeepsItsHandsOffWithoutAShip) {
  EXPECT_EQ(autopilot::Autopilot().fly(protocol::View(), 0), sim::Input{});
}

TEST(Autopilot, SameMatchTwiceEndsInTheSameStateAndNeverAllocates) {
  Arena first(field_rules(1000, 7, 4), 4);
  Arena second(field_rules(1000, 7, 4), 4);
  const AllocationCounter allocations;
  first.play(20);
  second.play(20);
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_GT(first.count(EventKind::AsteroidBurst), 80);
  EXPECT_EQ(sim::hash_state(first.world()), sim::hash_state(second.world()));
}

TEST(BotControllers, NamesItsBotsAndLeavesOtherSeatsAlone) {
  EXPECT_EQ(autopilot::BotControllers::join_command(3, 12).name.view(), "Bot 12");
  Arena arena(field_rules(100, 1, 2), 1);
  const sim::Input held{.thrust = {1, 2, 3}};
  arena.inputs[1] = held;
  arena.play(1);
  EXPECT_NE(arena.inputs[0], sim::Input{});
  EXPECT_EQ(arena.inputs[1], held);
}

}  // namespace
}  // namespace kirkwood::tests
