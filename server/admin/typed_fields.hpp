#pragma once

// The values in an operator's commands and ban file, as people type them.

#include <chrono>
#include <optional>
#include <string>

#include "protocol/secure/identity.hpp"
#include "server/admin/commands.hpp"
#include "server/gateway/network.hpp"
#include "server/wall_clock.hpp"
#include "sim/base/result.hpp"
#include "sim/toml/times.hpp"

namespace kirkwood::server {

constexpr std::size_t kMaxReasonBytes = 120;

/// On one line, and empty if the field is missing.
sim::Result<std::string> text_field(const AdminFields& fields, const std::string& name,
                                    std::size_t max_bytes);

/// As a player would have typed it. The field must be there.
std::string room_field(const AdminFields& fields);

/// A visit's id. None for an address, though "10.0" would pass for a whole number.
std::optional<std::uint32_t> typed_id(std::string_view text);
std::optional<protocol::PlayerId> typed_player_id(std::string_view text);

/// One address, perhaps with its port as the log has it, or a CIDR range. Normalised.
std::optional<Network> typed_range(std::string_view text);
/// What a command that names those addresses means: a lone address stands for its
/// `range_of_visitor`. A wide range that looks like one address with a slip in its length is an
/// error, as is what is no range at all.
sim::Result<Network> range_to_ban(std::string_view text);

using sim::typed_time;

/// Such as "90s", "1h30m", "2 days" or "1mo", from a second to ten years.
sim::Result<std::chrono::seconds> typed_duration(std::string_view text);

}  // namespace kirkwood::server
