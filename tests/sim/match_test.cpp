#include "tests/sim/arena.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;

Tuning brisk() {
  return {.campaign_quota = 2,
          .campaign_time_limit_s = 10,
          .campaign_lives = 2,
          .campaign_bonus_lives = 1,
          .versus_score_limit = 100,
          .versus_time_limit_s = 10,
          .match_countdown_s = 0,
          .match_results_s = 1,
          .ship_respawn_s = 0.5F,
          .score_asteroid = 10,
          .score_second_left = 5};
}

/// Seat 0 bursts a small asteroid, wherever its ship is. Takes 31 ticks.
void burst_one(Arena& arena) {
  arena.ships().position.set(0, Position(0));
  arena.ships().orientation.set(0, kUnrotated);
  arena.add(0, AsteroidKind::Ice, {0, 0, -20});
  arena.shoot();
}

void wreck(Arena& arena, Slot seat) {
  arena.ships().shield[seat] = 0;
  arena.run(0.6F);
}

TEST(Countdown, HoldsFireAndDamageUntilPlayStarts) {
  for (const Mode mode : {Mode::Campaign, Mode::Versus}) {
    Arena arena({.match_countdown_s = 1}, mode);
    arena.add(0, AsteroidKind::Iron, {0, 0, -8}, {0, 0, 20});
    arena.run(58 * kTickSeconds, {.buttons = Input::kFire});
    EXPECT_EQ(arena.match().phase(), Phase::Countdown);
    EXPECT_EQ(arena.world().shots.count(), 0U);
    EXPECT_EQ(arena.last(EventKind::ShipBumped).size, 0);
    arena.run(kTickSeconds, {.buttons = Input::kFire});
    EXPECT_EQ(arena.count(EventKind::PlayStarted), 1);
    EXPECT_EQ(arena.world().shots.count(), 1U);
  }
}

TEST(Campaign, QuotaClearsTheLevelAndScoreAndLivesCarryOver) {
  Arena arena(brisk(), Mode::Campaign, 2);
  burst_one(arena);
  EXPECT_EQ(arena.match().phase(), Phase::Playing);
  burst_one(arena);
  EXPECT_EQ(arena.match().phase(), Phase::LevelCleared);
  arena.run(1);
  EXPECT_EQ(arena.count(EventKind::LevelCleared), 1);
  EXPECT_EQ(arena.match().level(), 1);
  EXPECT_EQ(arena.match().bursts(), 0U);
  EXPECT_EQ(arena.ships().score[0], 2 * 10U + 9 * 5U);
  EXPECT_EQ(arena.ships().lives[0], 3);
  EXPECT_TRUE(arena.ships().is_flying(0));
}

TEST(Campaign, LastLevelEndsInVictoryAndThenStartsOver) {
  Arena arena(brisk(), Mode::Campaign, 2);
  for (const Phase end : {Phase::LevelCleared, Phase::Victory}) {
    burst_one(arena);
    burst_one(arena);
    EXPECT_EQ(arena.match().phase(), end);
    arena.run(1);
  }
  EXPECT_EQ(arena.count(EventKind::Victory), 1);
  EXPECT_EQ(arena.match().level(), 0);
  EXPECT_EQ(arena.ships().score[0], 0U);
  EXPECT_EQ(arena.ships().lives[0], 2);
}

TEST(Campaign, IsOverWhenTimeRunsOutUnlessItsLastTickMeetsTheQuota) {
  for (const Count bursts : {1, 2}) {
    Arena arena(brisk(), Mode::Campaign);
    arena.run(599 * kTickSeconds);
    ASSERT_EQ(arena.match().phase(), Phase::Playing);
    arena.match().bursts() = bursts;
    arena.run(kTickSeconds);
    EXPECT_EQ(arena.match().phase(), bursts == 2 ? Phase::Victory : Phase::GameOver);
  }
}

TEST(Campaign, IsOverWithTheLastLifeAndRestartsFromTheFirstLevel) {
  Arena arena(brisk(), Mode::Campaign, 2);
  burst_one(arena);
  burst_one(arena);
  arena.run(1);
  for (int lives = 3; lives > 0; --lives) {
    ASSERT_EQ(arena.ships().lives[0], lives);
    ASSERT_EQ(arena.match().phase(), Phase::Playing);
    wreck(arena, 0);
  }
  EXPECT_EQ(arena.count(EventKind::GameOver), 1);
  EXPECT_EQ(arena.last(EventKind::ShipKilled).seat, kNoSeat);
  arena.run(1);
  EXPECT_EQ(arena.match().level(), 0);
  EXPECT_EQ(arena.ships().score[0], 0U);
  EXPECT_EQ(arena.ships().deaths[0], 0U);
  EXPECT_EQ(arena.ships().lives[0], 2);
  EXPECT_TRUE(arena.ships().is_flying(0));
}

TEST(Campaign, PlayerWhoIsOutComesBackWhenAFriendClearsTheLevel) {
  Tuning tuning = brisk();
  tuning.campaign_bonus_lives = 0;
  Arena arena(tuning, Mode::Campaign, 2);
  arena.join(1, {100, 0, 0});
  wreck(arena, 1);
  wreck(arena, 1);
  arena.command({.kind = CommandKind::Drop, .seat = 1});
  arena.command({.kind = CommandKind::Return, .seat = 1});
  burst_one(arena);
  EXPECT_EQ(arena.ships().status[1], ShipStatus::Out);
  burst_one(arena);
  arena.run(1);
  EXPECT_TRUE(arena.ships().is_flying(1));
  EXPECT_EQ(arena.ships().lives[1], 1);
}

TEST(Campaign, IsOverWhenTheLastSurvivorLeavesButNotWhenTheyDrop) {
  Arena arena(brisk(), Mode::Campaign);
  arena.join(1, {100, 0, 0});
  wreck(arena, 0);
  wreck(arena, 0);
  arena.command({.kind = CommandKind::Drop, .seat = 1});
  EXPECT_EQ(arena.match().phase(), Phase::Playing);
  arena.command({.kind = CommandKind::Leave, .seat = 1});
  EXPECT_EQ(arena.last(EventKind::PlayerLeft).seat, 1);
  EXPECT_EQ(arena.match().phase(), Phase::GameOver);
}

TEST(Versus, ScoreLimitEndsTheRoundAndTheNextStartsFromNothing) {
  Arena arena(brisk(), Mode::Versus);
  arena.join(1, {100, 0, 0});
  arena.ships().score[0] = 90;
  arena.ships().score[1] = 99;
  arena.ships().kills[1] = 1;
  burst_one(arena);
  EXPECT_EQ(arena.last(EventKind::RoundOver).seat, 0);
  burst_one(arena);
  EXPECT_EQ(arena.match().phase(), Phase::RoundOver);
  EXPECT_EQ(arena.ships().score[0], 100U) << "results are final";
  arena.run(0.5F);
  EXPECT_EQ(arena.match().round(), 2U);
  EXPECT_EQ(arena.match().winner(), kNoSeat);
  EXPECT_EQ(arena.count(EventKind::PlayStarted), 2);
  EXPECT_EQ(arena.ships().score[0] + arena.ships().score[1] + arena.ships().kills[1], 0U);
}

TEST(Versus, AtTheTimeLimitTheBestScoreWinsAndASharedOneIsADraw) {
  struct Case {
    std::array<std::uint32_t, 3> scores;
    SeatId winner;
  };
  for (const Case& each : {Case{{0, 0, 0}, kNoSeat}, Case{{5, 5, 7}, 2}, Case{{7, 5, 5}, 0},
                           Case{{7, 5, 7}, kNoSeat}, Case{{7, 7, 7}, kNoSeat}}) {
    Arena arena(brisk(), Mode::Versus);
    arena.join(1, {100, 0, 0});
    arena.join(2, {200, 0, 0});
    for (Slot seat = 0; seat < 3; ++seat) arena.ships().score[seat] = each.scores[seat];
    arena.run(597 * kTickSeconds);
    ASSERT_EQ(arena.match().phase(), Phase::Playing);
    arena.run(kTickSeconds);
    EXPECT_EQ(arena.last(EventKind::RoundOver).seat, each.winner);
    EXPECT_EQ(arena.match().winner(), each.winner);
  }
}

TEST(Versus, NewcomerToTheWinnersSeatIsNotTheWinner) {
  Arena arena(brisk(), Mode::Versus);
  arena.ships().score[0] = 100;
  arena.run(kTickSeconds);
  ASSERT_EQ(arena.match().winner(), 0);
  arena.command({.kind = CommandKind::Leave});
  arena.command({.kind = CommandKind::Join});
  EXPECT_EQ(arena.match().winner(), kNoSeat);
}

TEST(Seat, LateJoinerFliesAtOnceAndBringsASavedScoreToACampaignButNotToVersus) {
  for (const Mode mode : {Mode::Campaign, Mode::Versus}) {
    Arena arena(brisk(), mode);
    arena.run(1);
    arena.command({.kind = CommandKind::Join, .seat = 3, .lives = 200, .score = 900});
    EXPECT_EQ(arena.last(EventKind::PlayerJoined).seat, 3);
    EXPECT_EQ(arena.last(EventKind::ShipSpawned).seat, 3);
    EXPECT_EQ(arena.ships().lives[3], kMaxLives);
    EXPECT_EQ(arena.ships().score[3], mode == Mode::Campaign ? 900U : 0U);
    EXPECT_EQ(arena.match().phase(), Phase::Playing);
  }
}

TEST(Seat, ClockStandsStillWhileNobodyIsPresent) {
  Arena arena(brisk(), Mode::Campaign);
  const std::uint32_t left = arena.match().phase_ticks();
  arena.command({.kind = CommandKind::Drop});
  arena.run(20);
  EXPECT_EQ(arena.match().phase_ticks(), left);
  arena.command({.kind = CommandKind::Return});
  EXPECT_EQ(arena.match().phase_ticks(), left - 1);
}

TEST(Seat, BotsRunTheClockOnlyInAMatchWithoutPeople) {
  Arena arena(brisk(), Mode::Campaign, 2);
  arena.command({.kind = CommandKind::Join, .seat = 1, .bot = true});
  const std::uint32_t left = arena.match().phase_ticks();
  arena.command({.kind = CommandKind::Drop});
  arena.run(20);
  EXPECT_EQ(arena.match().phase_ticks(), left);
  arena.command({.kind = CommandKind::Leave});
  EXPECT_EQ(arena.match().phase_ticks(), left - 1);
}

TEST(Seat, PlayerAwayThroughALevelChangeReturnsToANewShip) {
  Arena arena(brisk(), Mode::Campaign, 2);
  arena.join(1, {100, 0, 0});
  arena.ships().shield[1] = 1;
  arena.command({.kind = CommandKind::Drop, .seat = 1});
  burst_one(arena);
  burst_one(arena);
  arena.run(1);
  EXPECT_FALSE(arena.ships().is_flying(1));
  arena.command({.kind = CommandKind::Return, .seat = 1});
  EXPECT_TRUE(arena.ships().is_flying(1));
  EXPECT_EQ(arena.ships().shield[1], arena.tuning().ship_shield);
}

TEST(Seat, ShipWithNoRoomToAppearWaitsUnharmedUntilThereIsSome) {
  Level level{.name = "Gravel", .groups = {{.count = 4000, .rank = 0, .speed_mps = 0}}};
  level.tuning.world_size_m = Vec3(160);
  level.tuning.ship_radius_m = 16;
  Simulation simulation(rules_of(level, Mode::Campaign));
  RandomPlayers players(1, 1);
  World& world = simulation.world();
  simulation.start();
  for (int tick = 0; tick < 400; ++tick) simulation.step(players.next());
  EXPECT_EQ(world.ships.status[0], ShipStatus::Waiting);
  EXPECT_EQ(world.ships.lives[0], level.tuning.campaign_lives);
  EXPECT_TRUE(holds_invariants(world));
  world.asteroids.free_all();
  simulation.step();
  EXPECT_TRUE(world.ships.is_flying(0));
}

TEST(Refill, FindsRoomBesideAShipInTheSmallestWorld) {
  Level level{.name = "Closet", .groups = {{.count = 3, .rank = 0, .speed_mps = 0}}};
  level.tuning.world_size_m = Vec3(40);
  level.tuning.world_refill_s = 1;
  level.tuning.ship_clearance_m = 18;
  Simulation simulation(rules_of(level));
  simulation.start();
  simulation.world().asteroids.free_all();
  simulation.step(RandomPlayers(1, 1).next());
  for (int tick = 0; tick < 300; ++tick) simulation.step();
  EXPECT_EQ(simulation.world().asteroids.count(), 3U);
}

}  // namespace
}  // namespace kirkwood::tests
