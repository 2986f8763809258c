#pragma once

#include <string>
#include <string_view>

#include "protocol/net/address.hpp"
#include "protocol/net/limits.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::client {

/// A server, as a player names it.
struct HostPort {
  std::string host;  ///< A name or a numeric address, without brackets.
  std::uint16_t port = protocol::kDefaultPort;
  bool operator==(const HostPort&) const = default;
};

/// Reads HOST[:PORT]. An IPv6 address needs brackets only when a port follows.
sim::Result<HostPort> parse_host_port(std::string_view text);

/// The same as it is typed or pasted, in a flag or a menu, perhaps after `scheme://`.
sim::Result<HostPort> typed_host_port(std::string_view text, std::string_view scheme = "udp");

/// As in a URL: "example.org:7777" or "[::1]:7777".
std::string text_of(const HostPort& server);

/// The same text for every way to spell one host: in any letter case, with a final dot, or as any
/// form of one IPv6 address. Two names of one machine still differ.
std::string canonical_host(const HostPort& server);

}  // namespace kirkwood::client
