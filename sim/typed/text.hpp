#pragma once

// This folder reads what people type, for every program's flags, variables, files and menus. Env
// files, Compose, systemd and the clipboard leave quotes, carriage returns and unusual spaces
// around a value. These functions take them off; values.hpp and paths.hpp build on them.
//
// Bytes that are not UTF-8 pass through unchanged. The step uses none of this.

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/base/text.hpp"

namespace kirkwood::sim {

/// Without white space of any script, or invisible marks such as a byte order mark, at either end.
std::string_view trimmed(std::string_view text);

/// Without the carriage returns and line feeds at its end. Spaces stay.
std::string_view without_line_ending(std::string_view text);

/// What stands between a pair of straight or curly quotes, or else all of `text`.
std::string_view unquoted(std::string_view text);

/// Trimmed, and out of any quotes.
std::string_view unwrapped(std::string_view text);

/// With plain spaces for all others, ASCII for its full-width forms, and no invisible marks.
std::string with_plain_characters(std::string_view text);

/// Its lines, each trimmed, joined by single spaces. A tab counts as a line break.
std::string on_one_line(std::string_view text);

/// The longest start of `text` that fits, and ends between two characters as a reader sees them
/// (grapheme clusters). Only a first character that is itself too long is cut between code points.
std::string_view cut_to_fit(std::string_view text, std::size_t max_bytes);

/// Where the last such character starts.
std::size_t last_character_at(std::string_view text);

}  // namespace kirkwood::sim
