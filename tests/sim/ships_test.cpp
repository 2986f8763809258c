#include "tests/sim/arena.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;

constexpr Input kAhead{.thrust = {0, 0, -Input::kFullThrust}};

TEST(Ship, ThrustsAlongItsOwnAxesUpToItsSpeed) {
  Arena arena;
  arena.ships().orientation.set(0, normalized({1, 0, 1, 0}));  // a quarter turn left
  arena.run(2, kAhead);
  EXPECT_TRUE(is_near(arena.ships().velocity[0], {-arena.tuning().ship_speed_mps, 0, 0}));
  arena.run(3, {.thrust = {-128, -128, -128}});
  EXPECT_NEAR(length(arena.ships().velocity[0]), arena.tuning().ship_speed_mps, 1e-3);
}

TEST(Ship, PitchesUpYawsLeftAndRollsLeft) {
  const auto turned = [](int axis, Vec3 own_axis) {
    Arena arena;
    Input input;
    input.turn[axis] = Input::kFullTurn;
    arena.run(0.5F, input);
    return rotate(arena.ships().orientation[0], own_axis);
  };
  EXPECT_GT(turned(0, kForward).y, 0.8F);
  EXPECT_LT(turned(1, kForward).x, -0.8F);
  EXPECT_LT(turned(2, kUp).x, -0.8F);
}

TEST(Ship, CoastsWithoutAssistAndStopsWithIt) {
  Arena arena;
  arena.run(0.5F, {.thrust = {127, 0, 0}, .turn = {0, 9000, 0}, .buttons = Input::kAssistOff});
  const Vec3 velocity = arena.ships().velocity[0];
  const Vec3 spin = arena.ships().spin[0];
  ASSERT_GT(length(velocity), 10);
  ASSERT_GT(length(spin), 1);
  arena.run(2, {.buttons = Input::kAssistOff});
  EXPECT_EQ(arena.ships().velocity[0], velocity);
  EXPECT_EQ(arena.ships().spin[0], spin);
  arena.run(2);
  EXPECT_EQ(arena.ships().velocity[0], Vec3(0));
  EXPECT_EQ(arena.ships().spin[0], Vec3(0));
}

TEST(Ship, BoostsUntilTheTankIsEmptyAndThenRefills) {
  Arena arena;
  Input boost = kAhead;
  boost.buttons = Input::kBoost;
  arena.run(2, boost);
  EXPECT_NEAR(length(arena.ships().velocity[0]), arena.tuning().ship_boost_speed_mps, 1e-3);
  arena.run(3, boost);
  EXPECT_NEAR(length(arena.ships().velocity[0]), arena.tuning().ship_speed_mps, 1e-3);
  arena.run(arena.tuning().ship_boost_refill_s + 0.1F);
  EXPECT_EQ(arena.ships().boost[0], 1);
}

TEST(Ship, BouncesOffAnAsteroidAndPaysByImpactEnergy) {
  Arena arena;
  const Tuning& tuning = arena.tuning();
  const Slot rock = arena.add(0, AsteroidKind::Rock, {0, 0, -8}, {0, 0, 20});
  arena.run(0.5F, {.buttons = Input::kAssistOff});
  ASSERT_EQ(arena.count(EventKind::ShipBumped), 1);
  const float rock_kg = tuning.asteroid_mass_kg;
  const float ship_kg = tuning.ship_mass_kg;
  EXPECT_TRUE(
      is_near(arena.ships().velocity[0] * ship_kg + arena.asteroids().velocity[rock] * rock_kg,
              {0, 0, 20 * rock_kg}, 0.1F));
  const float impact_kj = 0.5F * rock_kg * ship_kg / (rock_kg + ship_kg) * 20 * 20 / 1000;
  const float shield = arena.ships().shield[0];
  EXPECT_NEAR(shield, tuning.ship_shield - impact_kj * tuning.ship_damage_per_kj, 1e-3);

  arena.asteroids().free(rock);
  arena.run(tuning.ship_recharge_delay_s - 0.5F);
  EXPECT_EQ(arena.ships().shield[0], shield);
  arena.run(4);
  EXPECT_EQ(arena.ships().shield[0], tuning.ship_shield);
}

TEST(Ship, IsWreckedAndRespawnsBrieflyInvulnerable) {
  Arena arena;
  const auto ram = [&] {
    const Slot rock = arena.add(3, AsteroidKind::Iron, {}, {0, 0, 40});
    arena.asteroids().position.set(
        rock, arena.world().space().moved(arena.ships().position[0], {0, 0, -20}));
    arena.run(0.2F);
    arena.asteroids().free(rock);
  };
  ram();
  EXPECT_EQ(arena.count(EventKind::ShipKilled), 1);
  EXPECT_EQ(arena.ships().deaths[0], 1U);
  arena.run(arena.tuning().ship_respawn_s - 0.5F);
  EXPECT_FALSE(arena.ships().is_flying(0));
  arena.run(0.5F);
  ASSERT_TRUE(arena.ships().is_flying(0));

  ram();
  EXPECT_GT(length(arena.ships().velocity[0]), 10);
  EXPECT_EQ(arena.ships().shield[0], arena.tuning().ship_shield);
  arena.run(arena.tuning().ship_invulnerable_s);
  ram();
  EXPECT_EQ(arena.ships().deaths[0], 2U);
}

TEST(Ship, EverySeatSpawnsInAClearSpot) {
  Simulation simulation(field_rules(1000, 1, kMaxSeats));
  simulation.start();
  RandomPlayers players(kMaxSeats, 1);
  simulation.step({.commands = players.next().commands});
  const World& world = simulation.world();
  for (int tick = 0; tick < 30; ++tick) {
    for (const Event& event : simulation.events()) {
      if (event.kind != EventKind::ShipSpawned) continue;
      for (const Slot slot : world.asteroids.live()) {
        ASSERT_FALSE(world.space().within(event.position, world.asteroids.position[slot],
                                          world.asteroids.radius_m[slot] + 5));
      }
    }
    simulation.step();
  }
  for (Slot seat = 0; seat < kMaxSeats; ++seat) EXPECT_TRUE(world.ships.is_flying(seat)) << seat;
}

TEST(Seat, DroppedShipComesBackAsItWas) {
  Arena arena;
  arena.run(1, kAhead);
  const Position position = arena.ships().position[0];
  arena.command({.kind = CommandKind::Drop});
  arena.run(1, kAhead);
  EXPECT_FALSE(arena.ships().is_flying(0));
  arena.command({.kind = CommandKind::Return});
  EXPECT_TRUE(arena.ships().is_flying(0));
  EXPECT_TRUE(arena.world().space().within(arena.ships().position[0], position, 1));
  EXPECT_GT(length(arena.ships().velocity[0]), 20);
}

TEST(Seat, LeavingTakesItsShotsAlong) {
  Arena arena;
  arena.shoot();
  ASSERT_EQ(arena.world().shots.count(), 1U);
  arena.command({.kind = CommandKind::Leave});
  EXPECT_EQ(arena.ships().count(), 0U);
  EXPECT_EQ(arena.world().shots.count(), 0U);
}

TEST(Seat, CommandsThatDoNotApplyDoNothing) {
  Arena quiet;
  Arena pestered;
  for (const Command& command : {Command{.kind = CommandKind::Join, .seat = 0, .score = 9},
                                 Command{.kind = CommandKind::Join, .seat = 16},
                                 Command{.kind = CommandKind::Leave, .seat = 3},
                                 Command{.kind = CommandKind::Drop, .seat = kNoSeat},
                                 Command{.kind = CommandKind::Return, .seat = 0}}) {
    quiet.run(kTickSeconds);
    pestered.command(command);
    EXPECT_TRUE(same_state(quiet.world(), pestered.world()));
  }
}

}  // namespace
}  // namespace kirkwood::tests
