#pragma once

// Reads a level from TOML. Sections and keys are looked up in sim/rules/keys.hpp, and the result is
// validated, so an error can name the line to change. docs/levels.md describes the format.

#include <string_view>

#include "sim/levels/no_effect.hpp"

namespace kirkwood::sim {

/// The highest value of a file's `format` key that this release reads.
constexpr int kLevelFormat = 2;

/// The defaults of a file of format 2, which is one that says so or has a key that format 1 lacks.
/// They turn on missiles, scaling, difficulty, credit for pushed asteroids and safe spawns.
Tuning format_2_defaults();

/// The level that the TOML in `text` describes, which passes `find_problem` and can be played in
/// `mode`. An error is one line of plain text, such as
/// "cave.toml:7: ship.shield must be a number from 1 to 100000, not -5".
/// `file_name` serves only for errors, and for `warnings`, which have the same form.
Result<Level> parse_level(std::string_view text, std::string_view file_name, Mode mode,
                          Warnings* warnings = nullptr);

/// The entries of a file that lists levels, as in `levels = [1, "cave.toml"]`, with numbers as
/// their digits. There are none if `text` is anything else.
Result<std::vector<std::string>> parse_level_list(std::string_view text,
                                                  std::string_view file_name);

}  // namespace kirkwood::sim
