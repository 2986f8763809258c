#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/rules/rules.hpp"

namespace kirkwood::sim {

/// What `--mode`, `--level`, `--seed`, `--asteroids` and the options say, in every program that has
/// them.
struct MatchChoice {
  Mode mode = Mode::Versus;
  std::string level;  ///< A built-in level's number, several with commas, a file, or empty.
  std::optional<Count> asteroids;  ///< For `field` without a level; 1,000 by default.
  std::uint64_t seed = 1;
  MatchOptions options;
};

/// Valid rules for a match of `seats` seats, or what is wrong with the choice.
///
/// Given one number, a campaign plays from that level to the last, and the other modes play that
/// one. Several numbers, or a file that lists levels, give a campaign of just those, or arenas to
/// rotate through. A `level` of digits and commas alone never opens a file.
Result<Rules> rules_for(const MatchChoice& choice, Count seats);

}  // namespace kirkwood::sim
