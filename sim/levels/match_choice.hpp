#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/rules/rules.hpp"

namespace kirkwood::sim {

/// What `--mode`, `--level`, `--seed` and `--asteroids` say, in every program that has them.
struct MatchChoice {
  Mode mode = Mode::Versus;
  std::string level;               ///< A built-in level's number, a file, or empty.
  std::optional<Count> asteroids;  ///< For `field` without a level; 1,000 by default.
  std::uint64_t seed = 1;
};

/// Valid rules for a match of `seats` seats, or what is wrong with the choice.
///
/// A campaign plays from the numbered level to the last, or the one file; the other modes play one
/// level. A `level` of digits alone is always a number, so it never opens a file.
Result<Rules> rules_for(const MatchChoice& choice, Count seats);

}  // namespace kirkwood::sim
