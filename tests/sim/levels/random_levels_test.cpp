#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "protocol/autopilot/bot_controllers.hpp"
#include "sim/base/text.hpp"
#include "sim/levels/level_file.hpp"
#include "sim/rules/keys.hpp"
#include "sim/state/invariants.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

constexpr sim::Count kSeats = 4;
constexpr std::uint64_t kSeedsPerTest = 10;
/// Bounds the test's time. The largest counts have a test of their own.
constexpr sim::Count kMostAsteroids = 1500;

template <class Owner>
double random_number(const sim::LevelKey<Owner>& key, sim::Random& random) {
  const std::uint32_t pick = random.below(3);
  if (pick < 2) return pick == 0 ? key.lowest : key.highest;
  const double share = std::pow(random.fraction(), 6);
  const double value = key.lowest + share * (key.highest - key.lowest);
  return key.type == sim::KeyType::Whole ? std::floor(value) : value;
}

template <class Owner>
std::string random_value(const sim::LevelKey<Owner>& key, sim::Random& random) {
  if (key.type == sim::KeyType::Word)
    return sim::in_quotes(key.words[random.below(key.words.size())]);
  if (key.type == sim::KeyType::Switch) return random.below(2) == 0 ? "true" : "false";
  std::string text = sim::number_text(random_number(key, random));
  if (key.type != sim::KeyType::Triple) return text;
  for (int i = 0; i < 2; ++i) text += ", " + sim::number_text(random_number(key, random));
  return '[' + text + ']';
}

/// Tries a random value for key after key, and keeps those with which the file still loads. Any
/// other must be refused with the file, a line and a cause.
class RandomFile {
 public:
  RandomFile(std::uint64_t seed, sim::Mode mode) : state_(seed), mode_(mode) {
    const sim::Objective objective = kObjectives[seed % kObjectives.size()];
    // A long countdown would keep the test from reaching play.
    parts_ = {
        "match.countdown_s = 0\ncampaign.objective = " + sim::in_quotes(word_for(objective)) + '\n',
        "[[asteroids]]\n"};
    if (comes_in_waves(objective)) parts_.emplace_back("[[waves]]\npause_s = 0\n");
    if (objective == sim::Objective::Boss) parts_.resize(4, "[[phases]]\n");
    for (std::uint32_t more = random_.below(4); more > 0; --more)
      parts_.emplace_back("[[asteroids]]\n");

    fill<sim::Tuning>(parts_[0], 1 + random_.below(4));
    for (std::string& part : parts_) {
      if (part.starts_with("[[asteroids]]")) fill<sim::AsteroidGroup>(part, 1 + random_.below(2));
      if (part.starts_with("[[waves]]")) fill<sim::Wave>(part, 1);
      if (part.starts_with("[[phases]]")) fill<sim::BossPhase>(part, 1);
    }
  }

  std::string text() const { return std::accumulate(parts_.begin(), parts_.end(), std::string()); }

 private:
  template <class Owner>
  void fill(std::string& part, std::uint32_t rarity) {
    for (const auto& key : sim::keys_of<Owner>()) {
      if (random_.below(rarity) != 0) continue;
      const std::size_t size = part.size();
      part += key.path.substr(std::is_same_v<Owner, sim::Tuning> ? 0 : key.path.find('.') + 1);
      part += " = " + random_value(key, random_) + '\n';
      const sim::Result<sim::Level> level = sim::parse_level(text(), "random", mode_);
      if (level && level->asteroid_count() <= kMostAsteroids) continue;
      if (!level) {
        EXPECT_THAT(level.error().message, testing::MatchesRegex("random:[1-9][0-9]*: .{20,}"));
      }
      part.resize(size);
    }
  }

  std::uint64_t state_;
  sim::Random random_{state_};
  sim::Mode mode_;
  std::vector<std::string> parts_;
};

/// Half the seats are bots, which hit things, and half fly at random, which crash into them.
void expect_sound_play(const sim::Rules& rules, int ticks) {
  sim::Simulation simulation(rules);
  simulation.start();
  RandomPlayers players(kSeats / 2, rules.seed);
  autopilot::BotControllers controllers(simulation.world());
  std::array<sim::Input, kSeats> inputs{};
  const std::array bots = {autopilot::BotControllers::join_command(2, 1),
                           autopilot::BotControllers::join_command(3, 2)};
  simulation.step({bots, inputs});
  for (int tick = 0; tick < ticks; ++tick) {
    const sim::TickInput random = players.next();
    std::copy(random.inputs.begin(), random.inputs.end(), inputs.begin());
    controllers.fly(simulation, inputs);
    simulation.step({random.commands, inputs});
    if (tick % 50 != 0 && tick + 1 < ticks) continue;
    const std::optional<sim::Error> broken = sim::check_invariants(simulation.world());
    if (broken) FAIL() << "tick " << tick << ": " << broken->message;
  }
}

class RandomLevels : public testing::TestWithParam<std::uint64_t> {};

INSTANTIATE_TEST_SUITE_P(FirstSeed, RandomLevels,
                         testing::Range<std::uint64_t>(0, 120, kSeedsPerTest),
                         testing::PrintToStringParamName());

TEST_P(RandomLevels, ThatLoadRunAndKeepTheInvariants) {
  for (std::uint64_t seed = GetParam(); seed < GetParam() + kSeedsPerTest; ++seed) {
    // Half are campaigns, since only those play their objectives.
    const auto mode = static_cast<sim::Mode>(seed % 2 == 0 ? 0 : 1 + seed / 2 % 2);
    const std::string text = RandomFile(seed, mode).text();
    SCOPED_TRACE("seed " + std::to_string(seed) + ":\n" + text);
    const sim::Result<sim::Level> level = sim::parse_level(text, "random", mode);
    ASSERT_TRUE(level) << level.error().message;
    expect_sound_play(rules_of(*level, mode, seed, kSeats), 400);
  }
}

TEST(LargestLevel, AMillionAsteroidsRunAndOneMoreIsRefused) {
  const std::string text = "world.size_m = 4000\n[[asteroids]]\ncount = 1_000_000\n";
  const sim::Result<sim::Level> level = sim::parse_level(text, "big", sim::Mode::Field);
  ASSERT_TRUE(level) << level.error().message;
  expect_sound_play(rules_of(*level, sim::Mode::Field, 1, kSeats), 1);
  EXPECT_EQ(
      sim::parse_level(text + "[[asteroids]]\ncount = 1", "big", sim::Mode::Field).error().message,
      "big:5: asteroids.count must be from 0 to 0 here: a level holds at most 1000000 asteroids");
}

}  // namespace
}  // namespace kirkwood::tests
