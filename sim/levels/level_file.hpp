#pragma once

#include <cstddef>
#include <string_view>

#include "sim/rules/rules.hpp"

namespace kirkwood::sim {

/// The highest value of a file's `format` key that this release reads.
constexpr int kLevelFormat = 1;

/// The level that the TOML in `text` describes, which passes `find_problem` and can be played in
/// `mode`. An error is one line of plain text, such as
/// "cave.toml:7: ship.shield must be a number from 1 to 100000, not -5".
/// `file_name` serves only for errors.
Result<Level> parse_level(std::string_view text, std::string_view file_name, Mode mode);

}  // namespace kirkwood::sim
