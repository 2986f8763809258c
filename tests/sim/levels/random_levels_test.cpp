#include <gtest/gtest.h>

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
  if (key.type == sim::KeyType::Kind) {
    return '"' + std::string(sim::kAsteroidKindNames[random.below(3)]) + '"';
  }
  std::string text = sim::number_text(random_number(key, random));
  if (key.type != sim::KeyType::Triple) return text;
  for (int i = 0; i < 2; ++i) text += ", " + sim::number_text(random_number(key, random));
  return '[' + text + ']';
}

/// Tries a random value for key after key, and keeps those with which the file still loads.
std::string random_level_text(sim::Random& random, sim::Mode mode) {
  std::string tuning = "name = 'Random'\n";
  std::string groups = "[[asteroids]]\n";
  const auto append = [&](std::string& part, const std::string& line) {
    part += line;
    const sim::Result<sim::Level> level = sim::parse_level(tuning + groups, "random", mode);
    if (level && level->asteroid_count() <= kMostAsteroids) return;
    part.resize(part.size() - line.size());
  };
  const std::uint32_t rarity = 1 + random.below(4);
  for (const auto& key : sim::keys_of<sim::Tuning>()) {
    // A long countdown would keep the test from reaching play.
    if (key.path == "match.countdown_s") {
      append(tuning, "match.countdown_s = 0\n");
    } else if (random.below(rarity) == 0) {
      append(tuning, std::string(key.path) + " = " + random_value(key, random) + '\n');
    }
  }
  for (std::uint32_t more = random.below(4);; --more) {
    for (const auto& key : sim::keys_of<sim::AsteroidGroup>()) {
      const std::string name(key.path.substr(key.path.find('.') + 1));
      if (random.below(3) > 0) append(groups, name + " = " + random_value(key, random) + '\n');
    }
    if (more == 0) return tuning + groups;
    append(groups, "[[asteroids]]\n");
  }
}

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
    std::uint64_t state = seed;
    sim::Random random(state);
    const auto mode = static_cast<sim::Mode>(seed % 3);
    const std::string text = random_level_text(random, mode);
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
