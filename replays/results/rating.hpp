#pragma once

// Weng and Lin's Bayesian rating with the Plackett-Luce model, for any number of teams of any size:
// algorithm 4 of "A Bayesian Approximation Method for Online Ranking", Journal of Machine Learning
// Research 12 (2011), with that paper's constants.

#include <cstdint>
#include <span>
#include <vector>

namespace kirkwood::replays {

/// What is believed of a player's strength: a normal distribution.
struct Skill {
  double mean = 25;
  double deviation = 25.0 / 3;

  /// What is shown: a strength that the player very likely has at least. It starts at 1,000.
  std::int32_t rating() const;
  /// Before each round, so that an old hand's rating can still follow a change of form.
  void age();
};

struct RatedTeam {
  std::vector<Skill*> members;
  std::uint64_t merit = 0;  ///< Higher did better, and equal is a draw.
};

/// Updates each member's skill by one round's outcome.
void rate(std::span<const RatedTeam> teams);

}  // namespace kirkwood::replays
