// The five objectives, and how a level grows with its players and its difficulty. Whatever is
// placed ahead of seat 0 is across a seam.
#include <gtest/gtest.h>

#include "sim/play/boss.hpp"
#include "sim/play/objectives.hpp"
#include "tests/sim/arena.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;
using enum EventKind;

const Input kFiring{.buttons = Input::kFire};

/// Brings the first actor of a kind into seat 0's line of fire, and shoots until one is destroyed.
void destroy(Arena& arena, ActorKind kind) {
  arena.actors().position.set(find_actor(arena.world(), kind), arena.at({0, 0, -30}));
  arena.run_until(ActorDestroyed, 5, kFiring);
  arena.run(0.3F);
}

TEST(Hunt, TargetsAppearFarApartUntilTheQuotaIsDestroyed) {
  Level level = level_with(Objective::Hunt);
  level.tuning.campaign_quota = 3;
  Arena arena(level, Mode::Campaign);
  arena.run(1);
  ASSERT_EQ(count_actors(arena.world(), ActorKind::Target), 2U);
  EXPECT_FALSE(
      arena.world().space().within(arena.actors().position[0], arena.actors().position[1], 150));
  arena.add(0, AsteroidKind::Ice, {0, 0, -10});
  arena.shoot();
  EXPECT_EQ(progress_of(arena.world()).done, 0U) << "asteroids do not count";

  destroy(arena, ActorKind::Target);
  EXPECT_EQ(arena.ships().enemy_points[0], level.tuning.score_target);
  ASSERT_EQ(count_actors(arena.world(), ActorKind::Target), 2U);
  EXPECT_FALSE(
      arena.world().space().within(arena.actors().position[0], arena.ships().position[0], 150));
  destroy(arena, ActorKind::Target);
  EXPECT_EQ(count_actors(arena.world(), ActorKind::Target), 1U) << "no more than are needed";
  destroy(arena, ActorKind::Target);
  EXPECT_EQ(arena.match().phase(), Phase::Victory);
}

TEST(Hunt, AnArmedTargetFiresOnlyWithinItsRange) {
  Level level = level_with(Objective::Hunt);
  level.tuning.target_bolts = 2;
  level.tuning.target_at_once = 1;
  Arena arena(level, Mode::Campaign);
  arena.actors().position.set(0, arena.at({0, 0, -120}));
  arena.run(3);
  EXPECT_EQ(arena.count(AttackWarned), 0);
  arena.actors().position.set(0, arena.at({0, 0, -100}));
  arena.run(2.6F);
  EXPECT_EQ(arena.ships().shield[0], 100 - 2 * level.tuning.bolt_damage);
}

TEST(Defend, AWaveFallsOnTheStationWhichIsLostAtNoHealth) {
  Level level = level_with(Objective::Defend);
  level.waves = {{.pause_s = 1, .asteroids = 1}, {.pause_s = 0, .asteroids = 9}};
  Arena arena(level, Mode::Campaign);
  arena.run_until(WaveStarted, 1.1F);
  arena.run_until(ActorHit, 15);
  // Half of 24 t times (10 m/s)² is 1,200 kJ, which takes 120 of its 1,000 points.
  EXPECT_NEAR(arena.actors().health[0], 0.88F, 1e-3F);
  arena.run_until(WaveStarted, 1);
  EXPECT_EQ(arena.last(WaveStarted).detail, 2);
  arena.run_until(GameOver, 20);
  EXPECT_EQ(arena.last(ActorDestroyed).detail, static_cast<int>(ActorKind::Station));
}

TEST(Defend, IronThatIsPushedAsideMissesAndPlayersDoNotHarmTheStation) {
  for (const bool fires : {false, true}) {
    Level level = level_with(Objective::Defend);
    level.tuning.gun_push_newton_s = 20'000;
    Arena arena(level, Mode::Campaign);
    arena.actors().position.set(0, arena.at({80, 0, -30}));
    arena.add(1, AsteroidKind::Iron, {-4, 0, -30}, {6, 0, 0});
    arena.run(1.2F, fires ? kFiring : Input{});
    arena.run(15);
    EXPECT_EQ(arena.actors().health[0] == 1, fires);
  }
  Arena arena(level_with(Objective::Defend), Mode::Campaign);
  arena.actors().position.set(0, arena.at({0, 0, -40}));
  arena.run(1, {.buttons = Input::kFire | Input::kMissile});
  EXPECT_GT(arena.count(ActorHit), 0);
  EXPECT_EQ(arena.actors().health[0], 1);
  EXPECT_EQ(arena.ships().shots_hit[0], 0U);
}

TEST(Defend, RaidersAttackTheStationWhenItIsNearerAndShipsBounceOffIt) {
  Arena arena(level_with(Objective::Defend), Mode::Campaign);
  arena.actors().position.set(0, arena.at({0, 0, -100}));
  arena.add(ActorKind::Raider, {0, 0, -190});
  arena.run_until(ActorHit, 4);
  EXPECT_FLOAT_EQ(arena.actors().health[0], 1 - 0.014F);
  arena.actors().free(1);
  arena.run_until(ShipBumped, 6, {.thrust = {0, 0, -127}});
  EXPECT_GT(arena.ships().velocity[0].z, 0);
  EXPECT_EQ(arena.actors().position[0], arena.at({0, 0, -100}));
}

TEST(Survive, AWaveEndsWhenItIsDestroyedOrOutlasted) {
  Level level = level_with(Objective::Survive);
  level.tuning.raider_bolts = 0;
  level.waves = {{.pause_s = 0.5F, .duration_s = 30, .raiders = 1},
                 {.pause_s = 1, .duration_s = 5, .raiders = 2}};
  Arena arena(level, Mode::Campaign);
  arena.run_until(WaveStarted, 1);
  arena.actors().health[0] = 0;
  arena.run_until(WaveStarted, 2);
  EXPECT_EQ(count_actors(arena.world(), ActorKind::Raider), 2U);
  arena.run(4.9F);
  EXPECT_TRUE(arena.world().in_play());
  arena.run_until(Victory, 0.2F);
  EXPECT_EQ(arena.actors().count(), 0U);
}

TEST(Survive, OutlastingEveryWaveWinsInTheClocksLastTick) {
  Level level = level_with(Objective::Survive);
  level.tuning.raider_bolts = 0;
  level.waves = {{.pause_s = 0, .duration_s = 1, .raiders = 1}, {.pause_s = 0.5F, .duration_s = 1}};
  Arena arena(level, Mode::Campaign);
  arena.run(3);
  EXPECT_EQ(arena.match().phase(), Phase::Victory);
  EXPECT_EQ(arena.match().play_ticks(), to_ticks(2.5F));
}

TEST(Boss, OnlyWeakPointsHurtItAndEachPhaseOpensNewOnes) {
  Level level = level_with(Objective::Boss);
  level.phases[0].spin_radps = 0;
  level.phases[1].raiders = 2;
  Arena arena(level, Mode::Campaign);
  arena.actors().position.set(0, arena.at({0, 0, -70}));
  arena.run(1, kFiring);
  EXPECT_EQ(arena.last(ActorHit).detail, static_cast<int>(ActorKind::Boss));
  for (const Slot actor : arena.actors().live()) EXPECT_EQ(arena.actors().health[actor], 1);

  // The first weak point stands out from the hull's rim, as seat 0 sees it.
  arena.actors().position.set(0, arena.at(Vec3(0, 0, -70) - socket_direction(0) * 18.0F));
  arena.run_until(ActorDestroyed, 4, kFiring);
  EXPECT_EQ(count_actors(arena.world(), ActorKind::WeakPoint), 3U);
  const auto destroy_weak_points = [&] {
    for (const Slot actor : arena.actors().live()) {
      if (arena.actors().kind[actor] == ActorKind::WeakPoint) arena.actors().health[actor] = 0;
    }
  };
  destroy_weak_points();
  arena.run_until(BossPhaseStarted, 0.1F);
  EXPECT_EQ(count_actors(arena.world(), ActorKind::WeakPoint), 6U);
  EXPECT_EQ(count_actors(arena.world(), ActorKind::Raider), 2U);
  destroy_weak_points();
  arena.run_until(Victory, 0.1F);
  EXPECT_EQ(arena.ships().enemy_points[0], level.tuning.score_target + level.tuning.score_boss);
}

TEST(Boss, WarnsAndThenFiresAtEveryShipAndHurlsWhatGlows) {
  Level level = level_with(Objective::Boss);
  level.phases[0] = {.interval_s = 1, .bolts = 3, .asteroids = 1};
  Arena arena(level, Mode::Campaign);
  arena.join(1, {90, 0, -70});
  arena.actors().position.set(0, arena.at({0, 0, -70}));
  const Slot near = arena.add(0, AsteroidKind::Iron, {20, 0, -50});
  const Slot far = arena.add(0, AsteroidKind::Iron, {-30, 0, -30});
  const Slot behind = arena.add(0, AsteroidKind::Iron, {0, 0, -95});
  arena.run_until(AttackWarned, 2);
  arena.run(1.1F);
  EXPECT_GT(arena.asteroids().heat[near], 0.7F);
  EXPECT_EQ(arena.world().bolts.count(), 0U);
  arena.run_until(AttackFired, 0.2F);
  EXPECT_EQ(arena.world().bolts.count(), 6U);
  EXPECT_TRUE(is_near(arena.asteroids().velocity[near], direction({-20, 0, 50}) * 40.0F, 0.01F));
  for (const Slot other : {far, behind}) EXPECT_EQ(arena.asteroids().velocity[other], Vec3(0));
}

TEST(Objectives, StayOutOfOtherModes) {
  for (const Objective objective : kObjectives) {
    Level level = level_with(objective);
    for (Wave& wave : level.waves) wave = {.pause_s = 0, .raiders = 1};
    Arena arena(level, Mode::Versus);
    arena.run(1);
    EXPECT_EQ(arena.actors().count(), 0U) << word_for(objective);
  }
}

TEST(Scaling, WhatIsLeftOfAQuotaFollowsThePlayersWhoArePresent) {
  Level level = level_with();
  level.tuning.campaign_quota = 20;
  level.tuning.scaling_per_player = 0.5F;
  level.tuning.scaling_max_players = 3;
  Arena arena(level, Mode::Campaign);
  const auto goal = [&] { return progress_of(arena.world()).goal; };
  EXPECT_EQ(goal(), 20U);
  arena.match().bursts() = 10;
  arena.join(1, {50, 0, 0});
  EXPECT_EQ(goal(), 25U);
  arena.join(2, {100, 0, 0});
  arena.join(3, {150, 0, 0});
  EXPECT_EQ(goal(), 30U);
  arena.command({.kind = CommandKind::Leave, .seat = 3});
  arena.command({.kind = CommandKind::Drop, .seat = 2});
  EXPECT_EQ(goal(), 25U);
  arena.ships().status[1] = ShipStatus::Out;
  arena.run(kTickSeconds);
  EXPECT_EQ(goal(), 20U);
}

TEST(Scaling, WavesAndBossesGrowWithPlayersAndDifficulty) {
  Level waves = level_with(Objective::Survive);
  waves.waves = {{.pause_s = 1, .raiders = 2, .drones = 1}};
  Level boss = level_with(Objective::Boss);
  for (Level* level : {&waves, &boss}) {
    level->tuning.scaling_per_player = 1;
    level->tuning.hard_amount = 1.5F;
  }
  Arena attacked(waves, Mode::Campaign, {.difficulty = Difficulty::Hard});
  attacked.join(1, {50, 0, 0});
  attacked.run_until(WaveStarted, 2);
  EXPECT_EQ(std::pair(attacked.actors().count(), attacked.world().drones.count()),
            std::pair(6U, 3U));

  boss.phases[0].spin_radps = 0;
  Arena fight(boss, Mode::Campaign, {.difficulty = Difficulty::Hard});
  fight.join(1, {50, 0, 0});
  fight.actors().position.set(0, fight.at(Vec3(0, 0, -70) - socket_direction(0) * 18.0F));
  fight.shoot();
  EXPECT_FLOAT_EQ(fight.actors().health[1], 1 - 14.0F / (3 * 200));
}

TEST(Difficulty, ChangesDamageInACampaignOnly) {
  const auto damage = [](Mode mode, Difficulty difficulty) {
    Level level = level_with();
    level.tuning.easy_damage = 0.5F;
    level.tuning.hard_damage = 2;
    Arena arena(level, mode, {.difficulty = difficulty});
    arena.world().drones.position.set(arena.world().drones.take(), arena.at({0, 0, -3}));
    arena.run(kTickSeconds);
    return 100 - arena.ships().shield[0];
  };
  EXPECT_EQ(damage(Mode::Campaign, Difficulty::Easy), 22.5F);
  EXPECT_EQ(damage(Mode::Campaign, Difficulty::Normal), 45);
  EXPECT_EQ(damage(Mode::Campaign, Difficulty::Hard), 90);
  EXPECT_EQ(damage(Mode::Versus, Difficulty::Hard), 45);
}

TEST(Results, TheTallyAddsUpAndTheMedalCountsParAndLostShips) {
  for (const auto& [wait_s, loses_ship, medal] : {std::tuple(0, false, Medal::Gold),
                                                  {9, false, Medal::Silver},
                                                  {0, true, Medal::Silver},
                                                  {9, true, Medal::Bronze}}) {
    Level level = level_with();
    level.tuning.campaign_quota = 1;
    level.tuning.campaign_par_s = 8;
    Arena arena(level, Mode::Campaign);
    arena.join(1, {50, 0, 0});
    if (loses_ship) arena.ships().shield[1] = 0;
    arena.shoot();
    arena.run(static_cast<float>(wait_s) + 1);
    arena.add(0, AsteroidKind::Ice, {0, 0, -20});
    arena.shoot();
    const Ships& ships = arena.ships();
    EXPECT_EQ(arena.match().medal(), medal);
    EXPECT_EQ(std::tuple(ships.shots_fired[0], ships.shots_hit[0], ships.asteroid_points[0]),
              std::tuple(2U, 1U, 10U));
    EXPECT_EQ(ships.time_points[0], 5 * (178U - wait_s));
    EXPECT_EQ(ships.score[0], ships.asteroid_points[0] + ships.time_points[0]);
  }
}

}  // namespace
}  // namespace kirkwood::tests
