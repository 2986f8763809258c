#include "tests/sim/arena.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;

const Vec3 kMiddle{0, 0, -30};

/// Seats 0 and 1 face each other across the seam, with kMiddle half way.
struct Duel : Arena {
  explicit Duel(Tuning tuning = {}, Mode mode = Mode::Versus) : Arena(at_once(tuning), mode) {
    join(1, kMiddle * 2.0F, Quat(0, 0, 1, 0));
  }
  static Tuning at_once(Tuning tuning) {
    tuning.match_countdown_s = 0;
    return tuning;
  }
};

void add_drone(Arena& arena, Vec3 place_m) {
  arena.world().drones.position.set(arena.world().drones.take(), arena.at(place_m));
}

void add_pickup(Arena& arena, PickupKind kind, Vec3 place_m = {0, 0, -1}) {
  Pickups& pickups = arena.world().pickups;
  const Slot slot = pickups.take();
  pickups.position.set(slot, arena.at(place_m));
  pickups.kind[slot] = kind;
  pickups.life_ticks[slot] = 600;
}

TEST(Shot, FastestAllowedHitsTheSmallestAllowedAsteroidAtAnyDistance) {
  const Tuning tuning{.world_speed_cap_mps = 200,
                      .asteroid_radius_m = 0.25F,
                      .ship_boost_speed_mps = 200,
                      .gun_speed_mps = 2000,
                      .gun_radius_m = 0};
  for (int step = 0; step < 60; ++step) {
    for (const float aside_m : {0.24F, 0.26F}) {
      Arena arena(tuning);
      const float distance_m = 60 + 1.37F * static_cast<float>(step);
      arena.ships().velocity.set(0, kForward * 200.0F);
      arena.add(0, AsteroidKind::Ice, {aside_m, 0, -distance_m}, kForward * -200.0F);
      arena.run(kTickSeconds, {.buttons = Input::kFire | Input::kAssistOff});
      arena.run(0.1F);
      ASSERT_EQ(arena.count(EventKind::AsteroidBurst), aside_m < 0.25F ? 1 : 0) << distance_m;
    }
  }
}

TEST(Shot, HarmsOtherShipsOnlyInVersus) {
  for (const Mode mode : {Mode::Campaign, Mode::Versus, Mode::Field}) {
    Duel duel({}, mode);
    duel.shoot();
    const float damage = mode == Mode::Versus ? duel.tuning().gun_damage : 0;
    EXPECT_EQ(duel.ships().shield[1], duel.tuning().ship_shield - damage);
    EXPECT_EQ(duel.ships().shield[0], duel.tuning().ship_shield);
    EXPECT_EQ(duel.count(EventKind::ShipHit), mode == Mode::Versus ? 1 : 0);
  }
}

TEST(Shot, DoesNotHarmAnInvulnerableRival) {
  Duel duel;
  duel.ships().invulnerable_ticks[1] = 60;
  duel.shoot();
  EXPECT_EQ(duel.ships().shield[1], duel.tuning().ship_shield);
  EXPECT_EQ(duel.last(EventKind::ShipHit).size, 0);
}

TEST(SameTick, BothWhoBurstAnAsteroidScoreInFull) {
  Duel duel({.rock_heat_per_hit = 0.6F});
  duel.add(0, AsteroidKind::Rock, kMiddle);
  duel.volley();
  EXPECT_EQ(duel.count(EventKind::AsteroidHit), 2);
  EXPECT_EQ(duel.count(EventKind::AsteroidBurst), 1);
  EXPECT_EQ(duel.match().bursts(), 1U);
  for (const Slot seat : {0, 1}) EXPECT_EQ(duel.ships().score[seat], duel.tuning().score_asteroid);
}

TEST(SameTick, BothWhoShootADroneScoreInFull) {
  Duel duel({.drone_speed_mps = 1});
  add_drone(duel, kMiddle);
  duel.volley();
  EXPECT_EQ(duel.count(EventKind::DroneShot), 1);
  EXPECT_EQ(duel.world().drones.count(), 0U);
  for (const Slot seat : {0, 1}) EXPECT_EQ(duel.ships().score[seat], duel.tuning().score_drone);
}

TEST(SameTick, BothWhoWreckAShipGetOneKillEach) {
  Duel duel({.gun_damage = 1000, .gun_spread = 0.01F});
  duel.join(2, kMiddle);
  duel.ships().spread_ticks[0] = 60;
  duel.volley();
  EXPECT_EQ(duel.count(EventKind::ShipHit), 4);
  EXPECT_EQ(duel.count(EventKind::ShipKilled), 2);
  EXPECT_EQ(duel.last(EventKind::ShipKilled).victim, 2);
  EXPECT_EQ(duel.ships().deaths[2], 1U);
  for (const Slot seat : {0, 1}) {
    EXPECT_EQ(duel.ships().kills[seat], 1U);
    EXPECT_EQ(duel.ships().score[seat], duel.tuning().score_kill);
  }
}

TEST(SameTick, RivalsCanWreckEachOther) {
  Duel duel({.gun_damage = 1000});
  duel.volley();
  for (const Slot seat : {0, 1}) {
    EXPECT_EQ(duel.ships().kills[seat], 1U);
    EXPECT_EQ(duel.ships().status[seat], ShipStatus::Waiting);
    EXPECT_EQ(duel.ships().lives[seat], duel.tuning().campaign_lives) << "versus costs no lives";
  }
}

TEST(Contact, ShipsBounceOffEachOtherAndBothPay) {
  Arena arena;
  arena.join(1, {0, 0, -1});
  arena.ships().velocity.set(0, kForward * 20.0F);
  arena.run(kTickSeconds);
  EXPECT_EQ(arena.count(EventKind::ShipBumped), 2);
  EXPECT_TRUE(is_near(arena.ships().velocity[1], kForward * 20.0F, 2));
  EXPECT_LT(arena.ships().shield[0], arena.tuning().ship_shield);
  EXPECT_EQ(arena.ships().shield[0], arena.ships().shield[1]);
}

TEST(Contact, NeitherShipNorAsteroidPassesThroughTheOtherAtItsCap) {
  for (const auto& [ship_mps, rock_mps] : {std::pair(50.0F, 30.0F), std::pair(50.0F, 70.0F)}) {
    Arena arena({.world_speed_cap_mps = rock_mps, .ship_boost_speed_mps = ship_mps});
    const float ahead = ship_mps > rock_mps ? 1 : -1;
    arena.add(1, AsteroidKind::Iron, kForward * (10 * ahead), kForward * rock_mps);
    arena.ships().velocity.set(0, kForward * ship_mps);
    arena.run(2, {.buttons = Input::kAssistOff});
    const Vec3 offset =
        arena.world().space().offset(arena.ships().position[0], arena.asteroids().position[0]);
    EXPECT_NEAR(dot(offset, kForward) * ahead,
                arena.asteroids().radius_m[0] + arena.tuning().ship_radius_m, 0.5F);
    EXPECT_TRUE(is_near(arena.ships().velocity[0], kForward * ship_mps));
    EXPECT_TRUE(is_near(arena.asteroids().velocity[0], kForward * rock_mps));
  }
}

TEST(Drone, HomesOnTheNearestShipAndBlastsAllInReach) {
  Arena arena({.drone_trigger_m = 5, .drone_blast_m = 10, .drone_damage = 45});
  arena.join(1, {0, 0, 4});
  arena.join(2, {0, 0, -80});
  add_drone(arena, kMiddle);
  arena.run(2.5F);
  EXPECT_EQ(arena.count(EventKind::DroneExploded), 1);
  EXPECT_EQ(arena.world().drones.count(), 0U);
  EXPECT_EQ(arena.ships().shield[0], arena.tuning().ship_shield - 45);
  EXPECT_EQ(arena.ships().shield[1], arena.tuning().ship_shield - 45);
  EXPECT_EQ(arena.ships().shield[2], arena.tuning().ship_shield);
}

TEST(Drone, IsLaunchedAtItsDistanceOncePerIntervalUpToTheCount) {
  Arena arena(
      {.drone_count = 2, .drone_interval_s = 1, .drone_distance_m = 90, .drone_speed_mps = 1});
  const Drones& drones = arena.world().drones;
  arena.run(0.9F);
  EXPECT_EQ(drones.count(), 0U);
  arena.run(0.2F);
  ASSERT_EQ(drones.count(), 1U);
  EXPECT_NEAR(length(arena.world().space().offset(Position(0), drones.position[0])), 90, 0.5F);
  arena.run(5);
  EXPECT_EQ(drones.count(), 2U);
}

TEST(Drone, IsLaunchedEvenIfItsBlastIsWiderThanItsDistance) {
  Arena arena(
      {.drone_count = 1, .drone_interval_s = 0.1F, .drone_distance_m = 40, .drone_blast_m = 100});
  arena.run(0.2F);
  EXPECT_EQ(arena.world().drones.count(), 1U);
}

TEST(Pickup, DropsFromABurstUnlessThePoolIsFullAndExpires) {
  Arena arena({.pickup_chance = 1, .pickup_lifetime_s = 2, .pool_pickups = 1});
  for (int burst = 1; burst <= 2; ++burst) {
    arena.add(0, AsteroidKind::Ice, kMiddle);
    arena.shoot();
    EXPECT_EQ(arena.count(EventKind::AsteroidBurst), burst);
    EXPECT_EQ(arena.world().pickups.count(), 1U);
  }
  arena.run(1.3F);
  EXPECT_EQ(arena.world().pickups.count(), 0U) << "the second burst must not renew the first's";
  EXPECT_EQ(arena.count(EventKind::PickupTaken), 0);
}

TEST(Pickup, ShieldRestoresUpToFull) {
  Arena arena({.ship_shield = 100, .ship_recharge_per_s = 0, .pickup_shield = 60});
  arena.ships().shield[0] = 10;
  for (const float expected : {70.0F, 100.0F}) {
    add_pickup(arena, PickupKind::Shield);
    arena.run(kTickSeconds);
    EXPECT_EQ(arena.ships().shield[0], expected);
  }
}

TEST(Pickup, RapidFireAndSpreadShotMultiplyShotsForAWhile) {
  for (const auto& [kind, shots] :
       {std::pair(PickupKind::RapidFire, 4U), std::pair(PickupKind::SpreadShot, 6U)}) {
    Arena arena({.gun_interval_s = 0.2F, .gun_rapid_interval_s = 0.1F, .pickup_duration_s = 1});
    add_pickup(arena, kind);
    arena.run(kTickSeconds);
    EXPECT_EQ(arena.last(EventKind::PickupTaken).detail, static_cast<int>(kind));
    arena.run(0.4F, {.buttons = Input::kFire});
    EXPECT_EQ(arena.world().shots.count(), shots);
    arena.run(3);
    arena.run(0.4F, {.buttons = Input::kFire});
    EXPECT_EQ(arena.world().shots.count(), 2U);
  }
}

TEST(Pickup, GoesToTheNearestShipAndOnATieToTheLowestSeat) {
  Arena arena({.pickup_radius_m = 8});
  arena.join(1, {0, 0, -8});
  for (const auto& [z_m, seat] : {std::pair(-5.0F, 1), std::pair(-4.0F, 0)}) {
    add_pickup(arena, PickupKind::Shield, {0, 0, z_m});
    arena.run(kTickSeconds);
    EXPECT_EQ(arena.last(EventKind::PickupTaken).seat, seat);
  }
  EXPECT_EQ(arena.count(EventKind::PickupTaken), 2);
}

}  // namespace
}  // namespace kirkwood::tests
