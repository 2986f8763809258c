#pragma once

// Choices, numbers, names, passwords and addresses, as people type them. See text.hpp.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/base/result.hpp"

namespace kirkwood::sim {

/// A choice or a hexadecimal key: unwrapped, in plain characters and small letters.
std::string typed_word(std::string_view text);

/// Decimal digits, also as `+5`, `5.0`, `10,000`, `10 000` or `10_000`. None if it is anything
/// else, or out of range.
std::optional<std::uint64_t> typed_whole(std::string_view text, std::uint64_t least,
                                         std::uint64_t most);

/// A finite number, with a point before any decimals.
std::optional<double> typed_number(std::string_view text);

/// A player's or a room's name: trimmed and cut to fit. Quotes are part of a name.
std::string typed_name(std::string_view text, std::size_t max_bytes);

/// The password in an environment variable: without the line ending and the one pair of quotes that
/// an env file may leave. Its own spaces stay.
std::string password_in_variable(std::string_view value);

/// The HOST[:PORT] in `text`, which may be written as `scheme://HOST:PORT/`, or be followed by
/// `/udp` as in Docker or by `(UDP)` as in the server's log. Another scheme is an error.
Result<std::string> typed_address(std::string_view text, std::string_view scheme);

/// Typed text as a message shows it: plain, short and in quotes.
std::string shown(std::string_view text);

}  // namespace kirkwood::sim
