#include <gtest/gtest.h>

#include <set>

#include "protocol/autopilot/bot_controllers.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/levels/match_rules.hpp"
#include "tests/sim/levels/trial.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

constexpr std::uint64_t kSeeds = 3;

class BuiltinLevel : public testing::TestWithParam<int> {
 protected:
  const sim::Level& level() const { return sim::builtin_levels()[GetParam() - 1]; }
};

INSTANTIATE_TEST_SUITE_P(Number, BuiltinLevel, testing::Range(1, 13),
                         testing::PrintToStringParamName());

TEST_P(BuiltinLevel, TheAutopilotClearsItAndAnIdlePlayerDoesNot) {
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
    EXPECT_TRUE(try_level(level(), {}, seed).won) << "seed " << seed;
    EXPECT_FALSE(try_level(level(), {.skill = std::nullopt}, seed).won) << "seed " << seed;
  }
}

TEST_P(BuiltinLevel, AsAnArenaIsAFightThatAMinerLoses) {
  constexpr int kRounds = 6;
  Crew crew{.skill = autopilot::kHumanSkill, .pilots = 4};
  double asteroid_share = 0;
  double seconds = 0;
  for (int seed = 1; seed <= kRounds; ++seed) {
    const Trial round = try_level(level(), crew, seed, sim::Mode::Versus);
    asteroid_share += round.asteroid_share / kRounds;
    seconds += round.seconds / kRounds;
  }
  EXPECT_NEAR(asteroid_share, 0.35, 0.1);
  EXPECT_NEAR(seconds, 240, 60);
  crew.has_miner = true;
  EXPECT_FALSE(try_level(level(), crew, 1, sim::Mode::Versus).won);
}

TEST(Campaign, TheFirstLevelIsGentleAndTheLastIsNot) {
  const sim::Level& first = sim::builtin_levels().front();
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const Trial trial = try_level(first, {.skill = autopilot::kHumanSkill}, seed);
    EXPECT_TRUE(trial.won) << "seed " << seed;
    EXPECT_EQ(trial.ships_lost, 0U) << "seed " << seed;
    EXPECT_FALSE(try_level(first, {.thrusts = false}, seed).won) << "seed " << seed;
    EXPECT_LT(3 * trial.seconds, first.tuning.campaign_time_limit_s) << "seed " << seed;
    const Trial last =
        try_level(sim::builtin_levels().back(), {.skill = autopilot::kHumanSkill}, seed);
    EXPECT_TRUE(!last.won || last.seconds > 2 * trial.seconds) << "seed " << seed;
  }
}

TEST(Campaign, TheFirstBossCannotBeBeatenWithoutFlyingRoundIt) {
  const sim::Level& sentries = sim::builtin_levels()[5];
  ASSERT_EQ(sentries.name, "Sentries");
  for (std::uint64_t seed = 1; seed <= 20; ++seed)
    EXPECT_FALSE(try_level(sentries, {.thrusts = false}, seed).won) << "seed " << seed;
}

TEST(Campaign, UsesEveryObjectiveAndGivesEachLevelItsOwnSkyAndStory) {
  std::set<sim::Objective> objectives;
  std::set<std::array<float, 3>> skies;
  for (const sim::Level& level : sim::builtin_levels()) {
    const sim::Tuning& t = level.tuning;
    objectives.insert(t.campaign_objective);
    skies.insert({t.sky_colour.x, t.sky_colour.y, t.sky_colour.z});
    EXPECT_EQ(t.campaign_objective == sim::Objective::Boss, level.number % 6 == 0) << level.name;
    EXPECT_FALSE(level.briefing.empty() || level.debriefing.empty()) << level.name;
  }
  EXPECT_EQ(objectives.size(), kObjectives.size());
  EXPECT_EQ(skies.size(), 12U);
}

TEST(Campaign, OneAceFliesFromTheFirstLevelToVictory) {
  sim::Simulation simulation(*sim::rules_for({.mode = sim::Mode::Campaign}, 1));
  simulation.start();
  const sim::Match& match = simulation.world().match;
  autopilot::BotControllers controllers(simulation.world(), autopilot::kAceSkill);
  const std::array join = {autopilot::BotControllers::join_command(0, 1)};
  std::array<sim::Input, 1> inputs{};
  simulation.step({join, inputs});
  while (match.phase() != sim::Phase::Victory && match.phase() != sim::Phase::GameOver) {
    controllers.fly(simulation, inputs);
    simulation.step({{}, inputs});
  }
  EXPECT_EQ(match.phase(), sim::Phase::Victory);
  EXPECT_EQ(simulation.world().level().number, 12U);
}

TEST(Skill, AVersusBotLosesToAnAce) {
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
    // With all that each earns: an arena's limit on asteroids would hide part of the gap.
    sim::Rules rules = *sim::rules_for({.mode = sim::Mode::Versus, .seed = seed}, 2);
    sim::Tuning& tuning = rules.levels[0].tuning;
    tuning.versus_asteroid_share = 1;
    tuning.versus_score_limit = 6000;
    tuning.score_kill = 200;
    sim::Simulation simulation(rules);
    simulation.start();
    const sim::World& world = simulation.world();
    autopilot::BotControllers bots(world);
    autopilot::BotControllers aces(world, autopilot::kAceSkill);
    const std::array joins = {autopilot::BotControllers::join_command(0, 1),
                              autopilot::BotControllers::join_command(1, 2)};
    std::array<sim::Input, 2> inputs{};
    std::array<sim::Input, 2> ace_inputs{};
    simulation.step({joins, inputs});
    while (world.match.phase() != sim::Phase::RoundOver) {
      bots.fly(simulation, inputs);
      aces.fly(simulation, ace_inputs);
      inputs[0] = ace_inputs[0];
      simulation.step({{}, inputs});
    }
    EXPECT_GT(world.ships.score[0], 2 * world.ships.score[1]) << "seed " << seed;
    EXPECT_GT(world.ships.kills[0], 3 * world.ships.kills[1]) << "seed " << seed;
  }
}

}  // namespace
}  // namespace kirkwood::tests
