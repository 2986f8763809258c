// kirkwood-level-report [--seeds N] [--versus] [LEVEL...]: how autopilots fare in each level, as a
// Markdown table, or with --versus how a round goes in each as an arena. A level is a number or a
// file; with none, all the built-in levels are played.
#include <algorithm>
#include <cstdio>
#include <numeric>

#include "sim/levels/builtin.hpp"
#include "sim/levels/match_rules.hpp"
#include "sim/play/match.hpp"
#include "sim/typed/values.hpp"
#include "tests/sim/levels/trial.hpp"

namespace kirkwood::tests {
namespace {

/// The means over some seeds.
struct Outcome {
  double wins = 0;          ///< As a share.
  double seconds = 0;       ///< Of the wins, or of all the rounds in versus.
  double good_seconds = 0;  ///< A quarter of those are as quick or quicker.
  double ships_lost = 0;
  double asteroid_share = 0;
};

Outcome play(const sim::Level& level, const Crew& crew, unsigned seeds,
             sim::Mode mode = sim::Mode::Campaign) {
  Outcome outcome;
  std::vector<double> times;
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    const Trial trial = try_level(level, crew, seed, mode);
    outcome.wins += trial.won ? 1.0 / seeds : 0;
    outcome.ships_lost += static_cast<double>(trial.ships_lost) / seeds;
    outcome.asteroid_share += trial.asteroid_share / seeds;
    if (trial.won || mode == sim::Mode::Versus) times.push_back(trial.seconds);
  }
  if (times.empty()) return outcome;
  std::ranges::sort(times);
  outcome.seconds = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  outcome.good_seconds = times[(times.size() - 1) / 4];
  return outcome;
}

void print_name(const sim::Level& level) {
  const std::string number = level.number > 0 ? std::to_string(level.number) + ". " : "";
  std::printf("| %s%s |", number.c_str(), level.name.c_str());
}

void print_campaign(std::span<const sim::Level> levels, unsigned seeds) {
  std::puts(
      "| Level | Human-like wins | Time | A good run | Par | Ships lost | Ace wins | Time | Four "
      "aces' time | "
      "Ace wins on easy | On hard | Wins without thrust "
      "|\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
  double human_s = 0, ace_s = 0, four_s = 0;
  for (const sim::Level& level : levels) {
    const Outcome human = play(level, {.skill = autopilot::kHumanSkill}, seeds);
    const Outcome ace = play(level, {}, seeds);
    const Outcome four = play(level, {.pilots = 4}, seeds);
    print_name(level);
    std::printf(" %.0f%% | %.0f s | %.0f s | %.0f s | %.1f | %.0f%% | %.0f s | %.0f s |",
                100 * human.wins, human.seconds, human.good_seconds,
                static_cast<double>(sim::par_ticks(level)) / sim::kTicksPerSecond, human.ships_lost,
                100 * ace.wins, ace.seconds, four.seconds);
    for (const Crew& crew : {Crew{.difficulty = sim::Difficulty::Easy},
                             Crew{.difficulty = sim::Difficulty::Hard}, Crew{.thrusts = false}}) {
      std::printf(" %.0f%% |", 100 * play(level, crew, seeds).wins);
    }
    std::puts("");
    std::fflush(stdout);
    human_s += human.seconds;
    ace_s += ace.seconds;
    four_s += four.seconds;
  }
  std::printf("| All | | %.1f min | | | | | %.1f min | %.1f min | | | |\n", human_s / 60,
              ace_s / 60, four_s / 60);
}

void print_arenas(std::span<const sim::Level> levels, unsigned seeds) {
  std::puts(
      "| Arena | Score limit | A kill | Round | Ships lost | Points from asteroids | A miner wins "
      "|\n|---|--:|--:|--:|--:|--:|--:|");
  for (const sim::Level& level : levels) {
    Crew crew{.skill = autopilot::kHumanSkill, .pilots = 4};
    const Outcome round = play(level, crew, seeds, sim::Mode::Versus);
    crew.has_miner = true;
    const Outcome with_miner = play(level, crew, seeds, sim::Mode::Versus);
    print_name(level);
    std::printf(" %u | %u |", level.tuning.versus_score_limit, level.tuning.score_kill);
    std::printf(" %.0f s | %.0f | %.0f%% | %.0f%% |\n", round.seconds, round.ships_lost,
                100 * round.asteroid_share, 100 * with_miner.wins);
    std::fflush(stdout);
  }
}

/// Prints any warnings about them in that mode.
sim::Result<std::vector<sim::Level>> levels_named(const std::string& word, sim::Mode mode) {
  sim::Result<sim::LevelChoice> choice = sim::parse_levels(word);
  if (!choice) return choice.error();
  // A number means that one level, where a campaign would go on from it.
  if (choice->goes_on()) *choice = sim::LevelChoice::just(choice->numbers());
  sim::Warnings warnings;
  const auto rules = sim::rules_for({.mode = mode, .levels = *choice}, 1, &warnings);
  for (const std::string& warning : warnings)
    std::fprintf(stderr, "warning: %s\n", warning.c_str());
  if (!rules) return rules.error();
  return rules->levels;
}

constexpr const char* kUsage =
    "usage: kirkwood-level-report [--seeds N] [--versus] [NUMBER|FILE]...";

int refuse(const std::string& cause) {
  std::fprintf(stderr, "%s\n%s\n", cause.c_str(), kUsage);
  return 2;
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  using namespace kirkwood;
  std::vector<std::string> named;
  unsigned seeds = 20;
  bool versus = false;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    if (word == "--help" || word == "-h") {
      std::puts(tests::kUsage);
      return 0;
    }
    if (word == "--versus") {
      versus = true;
    } else if (word == "--seeds") {
      seeds = sim::typed_whole(++i < argc ? argv[i] : "", 1, 1000).value_or(0);
      if (seeds == 0) return tests::refuse("--seeds must be a whole number from 1 to 1000");
    } else if (word.starts_with("--")) {
      return tests::refuse(word + " is not a flag");
    } else {
      named.push_back(word);
    }
  }
  std::vector<sim::Level> levels;
  for (const std::string& word : named) {
    const auto found = tests::levels_named(word, versus ? sim::Mode::Versus : sim::Mode::Campaign);
    if (!found) return tests::refuse(found.error().message);
    levels.insert(levels.end(), found->begin(), found->end());
  }
  (versus ? tests::print_arenas : tests::print_campaign)(
      levels.empty() ? sim::builtin_levels() : levels, seeds);
}
