#include "replays/results/rating.hpp"

#include <algorithm>
#include <cmath>

namespace kirkwood::replays {
namespace {

constexpr double kLuck = 25.0 / 6;       ///< The paper's beta: how much a performance varies.
constexpr double kLeastShrink = 0.0001;  ///< Its kappa, which keeps a variance above 0.
constexpr double kDrift = 25.0 / 300;    ///< OpenSkill's tau.

struct TeamSums {
  double mean = 0;
  double variance = 0;
  double weight = 0;
  double weight_of_no_better = 0;  ///< Of the teams that did no better, this one included.
  double ties = 0;                 ///< This one included.
};

}  // namespace

std::int32_t Skill::rating() const {
  return static_cast<std::int32_t>(std::lround(1000 + 40 * (mean - 3 * deviation)));
}

void Skill::age() {
  deviation = std::sqrt(deviation * deviation + kDrift * kDrift);
}

void rate(std::span<const RatedTeam> teams) {
  std::vector<TeamSums> sums(teams.size());
  double spread = 0;
  for (std::size_t i = 0; i < teams.size(); ++i) {
    for (const Skill* skill : teams[i].members) {
      sums[i].mean += skill->mean;
      sums[i].variance += skill->deviation * skill->deviation;
    }
    spread += sums[i].variance + kLuck * kLuck;
  }
  spread = std::sqrt(spread);
  for (TeamSums& team : sums) team.weight = std::exp(team.mean / spread);
  for (std::size_t i = 0; i < teams.size(); ++i) {
    for (std::size_t other = 0; other < teams.size(); ++other) {
      if (teams[other].merit <= teams[i].merit) sums[i].weight_of_no_better += sums[other].weight;
      if (teams[other].merit == teams[i].merit) ++sums[i].ties;
    }
  }

  for (std::size_t i = 0; i < teams.size(); ++i) {
    double surprise = 0;
    double information = 0;
    for (std::size_t other = 0; other < teams.size(); ++other) {
      if (teams[other].merit < teams[i].merit) continue;
      const double chance = sums[i].weight / sums[other].weight_of_no_better;
      surprise += ((other == i ? 1 : 0) - chance) / sums[other].ties;
      information += chance * (1 - chance) / sums[other].ties;
    }
    const double step = std::sqrt(sums[i].variance) / spread;  // The paper's gamma.
    for (Skill* skill : teams[i].members) {
      const double variance = skill->deviation * skill->deviation;
      skill->mean += variance / spread * surprise;
      skill->deviation *=
          std::sqrt(std::max(1 - step * variance / (spread * spread) * information, kLeastShrink));
    }
  }
}

}  // namespace kirkwood::replays
