// Raiders, missiles and pushed asteroids. Whatever is placed ahead of seat 0 is across a seam.
#include <gtest/gtest.h>

#include "tests/sim/arena.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;
using enum EventKind;

const Input kMissile{.buttons = Input::kMissile};

Arena with_raiders(Mode mode = Mode::Campaign) {
  return Arena(level_with(Objective::Survive), mode);
}

float distance_to(Arena& arena, Slot actor) {
  return length(
      arena.world().space().offset(arena.ships().position[0], arena.actors().position[actor]));
}

TEST(Raider, ClosesWarnsFiresABurstAndBreaksOff) {
  Arena arena = with_raiders();
  const Slot raider = arena.add(ActorKind::Raider, {0, 0, -150});
  arena.run_until(AttackWarned, 5);
  EXPECT_NEAR(distance_to(arena, raider), 85, 1);
  EXPECT_EQ(arena.last(AttackWarned).victim, 0);
  arena.run(0.75F);
  EXPECT_EQ(arena.count(AttackFired), 0);
  arena.run(1.6F);
  EXPECT_EQ(arena.ships().shield[0], 100 - 3 * 14);
  const float turning_m = distance_to(arena, raider);
  arena.run(1);
  EXPECT_GT(distance_to(arena, raider), turning_m + 5);
  arena.run_until(ShipKilled, 20);
  EXPECT_EQ(arena.last(ShipKilled).detail, static_cast<int>(Cause::Bolt));
}

TEST(Raider, LeadsAShipThatHoldsItsCourseAndMissesOneThatTurns) {
  for (const bool turns : {false, true}) {
    Arena arena = with_raiders();
    const Input right{.thrust = {60, 0, 0}};
    arena.run(1, right);
    arena.add(ActorKind::Raider, {20, 0, -70});
    arena.run_until(AttackFired, 2, right);
    arena.run(1.1F, turns ? Input{.thrust = {0, 127, 0}} : right);
    EXPECT_EQ(arena.count(ShipHit) == 0, turns);
  }
}

TEST(Raider, CannotShootThroughAnAsteroid) {
  Arena arena = with_raiders();
  arena.add(2, AsteroidKind::Iron, {0, 0, -12});
  arena.add(ActorKind::Raider, {0, 0, -80});
  arena.run(2.5F);
  EXPECT_EQ(arena.count(AsteroidHit), 3);
  EXPECT_EQ(arena.ships().shield[0], 100);
}

TEST(Raider, FliesRoundAnAsteroidInItsWay) {
  Arena arena = with_raiders();
  const Slot rock = arena.add(2, AsteroidKind::Iron, {1, 0, -140});
  arena.add(ActorKind::Raider, {0, 0, -190});
  arena.run_until(AttackWarned, 12);
  EXPECT_EQ(arena.asteroids().velocity[rock], Vec3(0));
}

TEST(Raider, FallsToFiveShotsOrToAPushedAsteroidButNotToAStrayOne) {
  Arena shot = with_raiders();
  shot.add(ActorKind::Raider, {0, 0, -60});
  shot.run_until(ActorDestroyed, 1.2F, {.buttons = Input::kFire});
  EXPECT_EQ(std::pair(shot.count(ActorHit), shot.ships().score[0]),
            (std::pair<std::ptrdiff_t, Count>(5, 150)));

  for (const SeatId pusher : {SeatId{0}, kNoSeat}) {
    Arena arena = with_raiders();
    arena.add(ActorKind::Raider, {0, 0, -60});
    arena.asteroids().pusher[arena.add(2, AsteroidKind::Iron, {-11, 0, -60}, {55, 0, 0})] = pusher;
    arena.run(0.3F);
    EXPECT_EQ(arena.ships().score[0], pusher == 0 ? 150U : 0U);
  }
}

TEST(Raider, ALevelKeepsUpItsOwnNumber) {
  Level level = level_with();
  level.tuning.raider_count = 2;
  level.tuning.raider_interval_s = 1;
  level.tuning.raider_bolts = 0;
  Arena arena(level, Mode::Field);
  arena.run(1.5F);
  EXPECT_EQ(arena.actors().count(), 1U);
  arena.run(4);
  EXPECT_EQ(arena.actors().count(), 2U);
}

TEST(Missile, HomesOnAnEnemyRatherThanTheAsteroidAhead) {
  Arena arena(level_with(), Mode::Versus);
  arena.join(1, {20, 0, -90});
  arena.add(0, AsteroidKind::Rock, {0, 0, -130});
  arena.run_until(MissileLaunched, kTickSeconds, kMissile);
  EXPECT_EQ(arena.last(MissileLaunched).victim, 1);
  arena.run_until(MissileExploded, 2);
  EXPECT_EQ(arena.ships().shield[1], 40);
  EXPECT_EQ(arena.ships().missiles[0], 1);
}

TEST(Missile, RoundsAreFewSpacedAndRefilledByPickups) {
  Arena arena(level_with(), Mode::Field);
  arena.run(0.9F, kMissile);
  EXPECT_EQ(arena.count(MissileLaunched), 1);
  arena.run(5, kMissile);
  EXPECT_EQ(std::pair(arena.count(MissileLaunched), arena.count(MissileExploded)),
            (std::pair<std::ptrdiff_t, std::ptrdiff_t>(2, 2)));
  for (const int rounds : {2, 4, 6, 6}) {
    const Slot pickup = arena.world().pickups.take();
    arena.world().pickups.kind[pickup] = PickupKind::Missiles;
    arena.run(kTickSeconds);
    EXPECT_EQ(arena.ships().missiles[0], rounds);
  }
  Arena without;
  without.run(1, kMissile);
  EXPECT_EQ(without.count(MissileLaunched), 0);
}

TEST(Missile, CanBeDodgedOrShot) {
  const auto damage_to_seat_0 = [](float wait_s, const Input& answer) {
    Arena arena(level_with(), Mode::Versus);
    arena.join(1, {0, 0, -100}, Quat(0, 0, 1, 0));
    Missiles& missiles = arena.world().missiles;
    const Slot missile = missiles.take();
    missiles.position.set(missile, arena.at({0, 0, -95}));
    missiles.velocity.set(missile, {0, 0, 70});
    missiles.life_ticks[missile] = to_ticks(2);
    missiles.owner[missile] = 1;
    missiles.target_kind[missile] = TargetKind::Ship;
    missiles.target_generation[missile] = arena.ships().id(0).generation;
    arena.run(wait_s);
    arena.run(0.1F, answer);
    arena.run(2.2F - wait_s,
              {.thrust = answer.thrust,
               .buttons = static_cast<std::uint8_t>(answer.buttons & Input::kBoost)});
    return 100 - arena.ships().shield[0];
  };
  EXPECT_EQ(damage_to_seat_0(0.7F, {}), 60);
  EXPECT_EQ(damage_to_seat_0(0.7F, {.buttons = Input::kFire}), 0);
  EXPECT_EQ(damage_to_seat_0(0.7F, {.thrust = {127, 0, 0}, .buttons = Input::kBoost}), 0);
}

TEST(Missile, ItsBlastPushesHeatsAndBurstsAsteroidsAndSparesItsOwner) {
  Arena arena(level_with(), Mode::Versus);
  const Slot iron = arena.add(1, AsteroidKind::Iron, {0, 0, -10});
  const Slot big = arena.add(3, AsteroidKind::Rock, {24, 0, -5});
  const Slot far = arena.add(0, AsteroidKind::Ice, {0, 14, -5});
  arena.add(0, AsteroidKind::Rock, {0, -8, -5});
  arena.run_until(MissileExploded, 1, kMissile);
  EXPECT_TRUE(is_near(arena.asteroids().velocity[iron], {0, 0, -200'000.0F / 24'000}));
  EXPECT_NEAR(arena.asteroids().heat[big], 12 * 0.064F, 0.01F);
  EXPECT_EQ(arena.asteroids().pusher[big], 0);
  EXPECT_EQ(arena.asteroids().velocity[far], Vec3(0));
  EXPECT_EQ(std::pair(arena.ships().score[0], arena.ships().shield[0]), std::pair(10U, 100.0F));
}

/// Seat 0 shoots an iron asteroid that is already on its way to seat 1.
void push_onto_seat_1(Arena& arena) {
  arena.join(1, {0, 0, -120});
  arena.ships().shield[1] = 5;
  arena.add(1, AsteroidKind::Iron, {0, 0, -20}, {0, 0, -40});
  arena.shoot();
}

TEST(PushedRock, ItsKillIsCreditedToTheLastWhoPushedIt) {
  Arena arena(level_with(), Mode::Versus);
  push_onto_seat_1(arena);
  arena.run_until(ShipKilled, 3);
  EXPECT_EQ(arena.last(ShipKilled).seat, 0);
  EXPECT_EQ(arena.last(ShipKilled).detail, static_cast<int>(Cause::Asteroid));
  EXPECT_EQ(std::pair(arena.ships().kills[0], arena.ships().rival_points[0]), std::pair(1U, 500U));
}

TEST(PushedRock, CreditsNobodyWhoHasLeftNorItsVictimNorInALevelOfFormat1) {
  for (int kind = 0; kind < 3; ++kind) {
    Level level = level_with();
    level.tuning.asteroid_credit_kills = kind != 0;
    Arena arena(level, Mode::Versus);
    push_onto_seat_1(arena);
    if (kind == 1) arena.asteroids().pusher[0] = 1;
    if (kind == 2) {
      arena.command({.kind = CommandKind::Leave});
      arena.join(0, {100, 0, 0});
    }
    arena.run_until(ShipKilled, 3);
    EXPECT_EQ(arena.last(ShipKilled).seat, kNoSeat) << kind;
  }
}

TEST(PushedRock, FragmentsKeepTheirPusher) {
  Arena arena(level_with(), Mode::Versus);
  arena.add(1, AsteroidKind::Ice, {0, 0, -20});
  arena.shoot();
  ASSERT_EQ(arena.asteroids().count(), 3U);
  for (const Slot slot : arena.asteroids().live()) EXPECT_EQ(arena.asteroids().pusher[slot], 0);
}

}  // namespace
}  // namespace kirkwood::tests
