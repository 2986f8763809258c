// kirkwood-level-report [LEVEL...]: how two pilots fare in each level, as a Markdown table.
// A level is a number or a file; with none, all the built-in levels are played.

#include <cstdio>

#include "sim/levels/builtin.hpp"
#include "sim/levels/match_choice.hpp"
#include "tests/sim/levels/trial.hpp"

namespace kirkwood::tests {
namespace {

constexpr int kSeeds = 20;

void print_cells(const sim::Level& level, const autopilot::Skill& skill) {
  int wins = 0;
  double seconds = 0;
  double ships_lost = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const Trial trial = try_level(level, skill, seed);
    ships_lost += trial.ships_lost;
    if (!trial.won) continue;
    ++wins;
    seconds += trial.seconds;
  }
  const std::string time = wins > 0 ? std::to_string(std::lround(seconds / wins)) + " s" : "none";
  std::printf(" %d%% | %s | %.1f |", 100 * wins / kSeeds, time.c_str(), ships_lost / kSeeds);
}

void print_report(std::span<const sim::Level> levels) {
  std::puts(
      "| Level | Quota | Limit | Ace wins | Time | Ships lost | Human-like wins | Time | Ships "
      "lost |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|");
  for (const sim::Level& level : levels) {
    const std::string number = level.number > 0 ? std::to_string(level.number) + ". " : "";
    std::printf("| %s%s | %u | %.0f s |", number.c_str(), level.name.c_str(),
                level.tuning.campaign_quota, level.tuning.campaign_time_limit_s);
    print_cells(level, autopilot::kAceSkill);
    print_cells(level, autopilot::kHumanSkill);
    std::puts("");
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  using namespace kirkwood;
  std::vector<sim::Level> levels;
  for (int i = 1; i < argc; ++i) {
    const auto rules = sim::rules_for({.mode = sim::Mode::Campaign, .level = argv[i]}, 1);
    if (!rules) {
      std::fprintf(stderr, "%s\nusage: kirkwood-level-report [NUMBER|FILE]...\n",
                   rules.error().message.c_str());
      return 2;
    }
    levels.push_back(rules->levels.front());
  }
  tests::print_report(levels.empty() ? sim::builtin_levels() : levels);
}
