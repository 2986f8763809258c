#pragma once

// The step trusts its rules, so those from a file or a replay are checked here first. Besides each
// key's range, that covers what depends on several, such as whether the asteroids fit the world.

#include <optional>
#include <string>

#include "sim/rules/rules.hpp"

namespace kirkwood::sim {

/// What is wrong with a level, and the key to change.
struct LevelProblem {
  std::string key;                   ///< Such as "world.size_m" or "asteroids.count".
  std::optional<std::size_t> group;  ///< For a key of a group, wave or phase: which one.
  std::string message;
};

/// Checks each key's range, and the bounds that keep a tick short and exact.
std::optional<LevelProblem> find_problem(const Level& level);

/// Checks rules from outside. A world may be made only from rules that pass.
std::optional<Error> validate(const Rules& rules);

}  // namespace kirkwood::sim
