#pragma once

// What is valid, but does not do what its author would think: a value that is capped, a key for
// something that the level lacks, or an option of another mode. Such files and flags are accepted,
// since earlier releases accepted them, and their author is warned.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/rules/validation.hpp"

namespace kirkwood::sim {

/// Lines of plain text, each of which names a file and a line, or a flag.
using Warnings = std::vector<std::string>;

struct IdleKey : LevelProblem {
  std::string capped_by;  ///< For one that is capped: the key that does so.
};

/// The keys of a valid level that are capped, or have no effect in any mode. A key may be a whole
/// section. It lists them whether or not they were given, so the caller drops those that were not.
std::vector<IdleKey> keys_without_effect(const Level& level);

/// The sections that only other modes read.
std::vector<IdleKey> sections_of_other_modes(Mode mode);

struct IgnoredOption {
  std::string_view key;  ///< As in a config file or a scenario, such as "time_limit".
  std::string message;   ///< What follows its name.
};

/// The options that differ from their defaults, and that this match takes no notice of.
std::vector<IgnoredOption> ignored_options(const Rules& rules);

}  // namespace kirkwood::sim
