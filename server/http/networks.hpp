#pragma once

// Ranges of addresses, and reading them from settings.

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "protocol/net/address.hpp"

namespace kirkwood::server {

struct Network {
  protocol::Ip ip{};
  unsigned prefix_bits = 128;  ///< Of the IPv6 form, so an IPv4 /8 has 104.

  bool contains(const protocol::Ip& other) const;
  /// With zeros beyond the prefix, so that equal ranges compare equal.
  Network normalised() const;
  bool operator==(const Network&) const = default;
};

/// Addresses or CIDR ranges between commas or spaces, such as "10.0.0.0/8, ::1". None if any is
/// malformed.
std::optional<std::vector<Network>> parse_networks(std::string_view text);

bool is_among(const protocol::Ip& ip, std::span<const Network> networks);

}  // namespace kirkwood::server
