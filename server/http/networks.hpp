#pragma once

// Lists of ranges of addresses, as settings give them.

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/gateway/network.hpp"

namespace kirkwood::server {

/// Addresses or CIDR ranges between commas or spaces, such as "10.0.0.0/8, ::1". None if any is
/// malformed.
std::optional<std::vector<Network>> parse_networks(std::string_view text);

bool is_among(const protocol::Ip& ip, std::span<const Network> networks);

}  // namespace kirkwood::server
