#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "server/http/networks.hpp"
#include "server/wall_clock.hpp"
#include "sim/input.hpp"

namespace kirkwood::server {

constexpr std::size_t kMaxBans = 2000;
constexpr std::size_t kMaxReasonBytes = 120;

/// It keeps out every address of its range, and its player from any address.
struct Ban {
  Network range;  ///< Normalised.
  // If a player was banned.
  std::optional<std::uint32_t> id;
  std::string name;
  std::optional<sim::TokenHash> token;

  std::string reason;
  std::optional<WallTime> until;  ///< None for good.

  bool holds_at(WallTime now) const { return !until || now < *until; }
  /// For whoever it keeps out.
  std::string words() const;
  bool operator==(const Ban&) const = default;
};

/// "192.0.2.1" or "2001:db8::/64".
std::string range_text(const Network& range);
/// One address, perhaps with its port as the log has it, or a CIDR range.
std::optional<Network> typed_range(std::string_view text);
/// What one visitor can choose from: an IPv4 address, or an IPv6 /64.
Network range_of_visitor(const protocol::Ip& ip);

/// Such as "90s", "1h30m" or "2 days", from a second to ten years.
std::optional<std::chrono::seconds> typed_duration(std::string_view text);
}  // namespace kirkwood::server
