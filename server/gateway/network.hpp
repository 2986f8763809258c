#pragma once

// Ranges of addresses.

#include <string>

#include "protocol/net/address.hpp"

namespace kirkwood::server {

struct Network {
  protocol::Ip ip{};
  unsigned prefix_bits = 128;  ///< Of the IPv6 form, so an IPv4 /8 has 104.

  /// No IPv6 range contains an IPv4 address, not even ::/0.
  bool contains(const protocol::Ip& other) const;
  /// With zeros beyond the prefix, so that equal ranges compare equal.
  Network normalised() const;
  bool operator==(const Network&) const = default;
};

/// What counts as one address with `ip`; see `protocol::origin_of`.
Network range_of_visitor(const protocol::Ip& ip);

/// "192.0.2.1" or "2001:db8::/64".
std::string range_text(const Network& range);

}  // namespace kirkwood::server
