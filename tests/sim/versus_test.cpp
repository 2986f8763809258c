// Teams, limits, rotation, spawns and the warm-up.
#include <gtest/gtest.h>

#include "sim/play/aiming.hpp"
#include "sim/play/match.hpp"
#include "sim/play/scores.hpp"
#include "tests/sim/arena.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;
using enum EventKind;

Command choose(SeatId seat, Team team) {
  return {.kind = CommandKind::ChooseTeam, .seat = seat, .value = static_cast<std::uint8_t>(team)};
}

Command ready(SeatId seat, bool is_ready = true) {
  return {.kind = CommandKind::Ready, .seat = seat, .value = static_cast<std::uint8_t>(is_ready)};
}

TEST(Teams, NewcomersEvenThemOutAndFireOnlyHurtsTheOtherSide) {
  Arena arena(level_with(), Mode::Versus, {.teams = true});
  arena.join(1, {0, 0, -60});
  arena.join(2, {0, 0, -30});
  EXPECT_EQ(arena.ships().team[1], Team::Orange);
  EXPECT_EQ(arena.ships().team[2], Team::Blue);
  arena.shoot();
  EXPECT_EQ(std::pair(arena.ships().shield[1], arena.ships().shield[2]), std::pair(86.0F, 100.0F));
  arena.ships().position.set(2, arena.at({4, 0, -60}));
  arena.run_until(MissileExploded, 2, {.buttons = Input::kMissile});
  EXPECT_EQ(std::pair(arena.ships().shield[1], arena.ships().shield[2]), std::pair(26.0F, 100.0F));
}

TEST(AsteroidShare, IsAllThatAPlayerOrATeamCanMineAndKillsStillCount) {
  Level level = level_with();
  level.tuning.versus_score_limit = 1000;
  level.tuning.versus_asteroid_share = 0.25F;
  for (const bool teams : {false, true}) {
    Arena arena(level, Mode::Versus, {.teams = teams});
    arena.join(1, {50, 0, 0});
    arena.join(2, {-50, 0, 0});
    for (int i = 0; i < 10; ++i) {
      for (const Slot seat : {0, 1, 2}) award(arena.world(), seat, &Ships::asteroid_points, 60);
    }
    award(arena.world(), 1, &Ships::rival_points, 100);
    EXPECT_EQ(arena.ships().score[0] + arena.ships().score[2], 500U);
    EXPECT_EQ(arena.ships().score[1], teams ? 600U : 350U);
    // To leave and come back earns a team no second share.
    arena.command({.kind = CommandKind::Leave, .seat = 2});
    arena.join(2, {-50, 0, 0});
    award(arena.world(), 2, &Ships::asteroid_points, 1000);
    EXPECT_EQ(arena.world().match.blue_score(), teams ? 500U : 0U);
  }
}

TEST(Teams, PeopleChooseOutsidePlayAndBotsMakeUpForIt) {
  Level level = level_with();
  level.tuning.match_countdown_s = 1;
  Arena arena(level, Mode::Versus, {.teams = true});
  arena.join(1, {50, 0, 0});
  for (const SeatId seat : {2, 3}) arena.command({.seat = seat, .bot = true});
  arena.command(choose(1, Team::Blue));
  arena.command(choose(0, static_cast<Team>(7)));
  const auto teams = [&] {
    return std::vector(arena.ships().team.data(), arena.ships().team.data() + 4);
  };
  const std::vector expected{Team::Blue, Team::Blue, Team::Orange, Team::Orange};
  EXPECT_EQ(teams(), expected);
  arena.run(1);
  arena.command(choose(1, Team::Orange));
  EXPECT_EQ(teams(), expected);

  Arena campaign(level, Mode::Campaign, {.teams = true});
  campaign.command(choose(0, Team::Orange));
  EXPECT_EQ(campaign.ships().team[0], Team::None);
}

TEST(Teams, ScoreTogetherAndKeepALeaversPoints) {
  Level level = level_with();
  level.tuning.versus_score_limit = 15;
  Arena arena(level, Mode::Versus, {.teams = true});
  arena.join(1, {50, 0, 0});
  for (int burst = 0; burst < 3; ++burst) {
    EXPECT_TRUE(arena.world().in_play()) << "a team needs twice the arena's limit";
    if (burst == 2) {
      arena.command({.kind = CommandKind::Leave});
      arena.join(0, Vec3(0));
    }
    arena.add(0, AsteroidKind::Ice, {0, 0, -20});
    arena.shoot();
  }
  EXPECT_EQ(
      std::tuple(arena.match().blue_score(), arena.match().winning_team(), arena.ships().score[0]),
      std::tuple(30U, Team::Blue, 10U));
  EXPECT_EQ(arena.last(RoundOver).detail, static_cast<int>(Team::Blue));
}

TEST(Versus, TheMakersLimitsReplaceTheArenas) {
  Arena timed(level_with(), Mode::Versus, {.teams = true, .time_limit_s = 2});
  timed.run(1.9F);
  timed.run_until(RoundOver, 0.2F);
  EXPECT_EQ(std::pair(timed.match().winner(), timed.match().winning_team()),
            std::pair(kNoSeat, Team::None));

  Arena scored(level_with(), Mode::Versus, {.score_limit = 10});
  scored.add(0, AsteroidKind::Ice, {0, 0, -20});
  scored.shoot();
  EXPECT_EQ(scored.last(RoundOver).seat, 0);
}

TEST(Versus, RoundsGoRoundTheArenasUnlessOneIsChosen) {
  Level level = level_with();
  level.tuning.match_results_s = 0.5F;
  Arena arena(level, Mode::Versus, {.time_limit_s = 1}, 3);
  std::vector<int> played;
  for (int round = 0; round < 5; ++round) {
    if (round == 3) arena.command({.kind = CommandKind::ChooseLevel, .value = 2});
    arena.command({.kind = CommandKind::ChooseLevel, .value = 3});
    arena.run_until(PlayStarted, 2);
    played.push_back(arena.match().level());
  }
  EXPECT_EQ(played, (std::vector{1, 2, 0, 2, 0}));
}

TEST(Versus, NobodySpawnsInARivalsLineOfFireIfThereIsAnotherPlace) {
  const auto spawns_in_line = [](float cone) {
    Level level = level_with();
    level.tuning.ship_spawn_cone = cone;
    level.tuning.gun_lifetime_s = 3;
    Arena arena(level, Mode::Versus);
    int in_line = 0;
    for (int i = 0; i < 200; ++i) {
      arena.command({.seat = 1});
      EXPECT_TRUE(arena.ships().is_flying(1));
      // A shot flies 540 m here, so it also reaches what is just behind, across the seam.
      Vec3 offset =
          arena.world().space().offset(arena.ships().position[0], arena.ships().position[1]);
      if (offset.z > 0) offset.z -= 500;
      in_line += length(offset) < 540 && miss_of(kForward, offset, 0).value_or(1) < 0.35F ? 1 : 0;
      arena.command({.kind = CommandKind::Leave, .seat = 1});
    }
    return in_line;
  };
  EXPECT_GT(spawns_in_line(0), 10);
  EXPECT_EQ(spawns_in_line(0.35F), 0);

  Level nowhere = level_with();
  nowhere.tuning.ship_spawn_cone = 2;
  nowhere.tuning.gun_lifetime_s = 10;
  Arena arena(nowhere, Mode::Versus);
  arena.command({.seat = 1});
  arena.run(1);
  EXPECT_TRUE(arena.ships().is_flying(1));
}

TEST(WarmUp, NothingCountsUntilEveryPersonIsReady) {
  Level level = level_with();
  level.tuning.versus_time_limit_s = 1;
  Arena arena(level, Mode::Versus, {.warm_up = true});
  arena.join(1, {0, 0, -60});
  arena.command({.seat = 2, .bot = true});
  arena.join(3, {50, 0, 0});
  arena.command({.kind = CommandKind::Drop, .seat = 3});
  arena.add(0, AsteroidKind::Ice, {0, 0, -20});
  arena.run(2, {.buttons = Input::kFire});
  EXPECT_EQ(arena.count(AsteroidBurst), 1);
  EXPECT_GT(arena.count(ShipHit), 0);
  EXPECT_EQ(
      std::tuple(arena.ships().score[0], arena.ships().shots_fired[0], arena.ships().shield[1]),
      std::tuple(0U, 0U, 100.0F));

  arena.command(ready(0));
  arena.command(ready(0, false));
  arena.command(ready(1));
  arena.run(2);
  EXPECT_EQ(arena.match().phase(), Phase::WarmUp);
  arena.command(ready(0));
  for (int tick = 0; tick < 60 && !next_step_may_begin_level(arena.world()); ++tick)
    arena.run(kTickSeconds);
  EXPECT_EQ(arena.match().round(), 1U);
  arena.run(kTickSeconds);
  EXPECT_EQ(arena.match().round(), 2U);
  arena.run(8);
  EXPECT_EQ(arena.count(PlayStarted), 2) << "later rounds do not wait";
}

TEST(WarmUp, EndsOnAStartAndKeepsWhatASavedCampaignBrought) {
  Arena arena(level_with(), Mode::Campaign, {.warm_up = true});
  arena.command({.seat = 1, .lives = 7, .score = 900});
  arena.command({.kind = CommandKind::Start, .seat = kNoSeat});
  arena.run_until(PlayStarted, 1);
  EXPECT_EQ(std::pair(int{arena.ships().lives[1]}, arena.ships().score[1]), std::pair(7, 900U));
}

}  // namespace
}  // namespace kirkwood::tests
