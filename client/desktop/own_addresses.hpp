#pragma once

#include <string>
#include <vector>

#include "protocol/net/address.hpp"

namespace kirkwood::client {

/// Where others can reach a socket that is bound to `bound`, as text with the port. For a socket on
/// all addresses: IPv4 before IPv6, no link-local ones, and loopback only if there is no other.
std::vector<std::string> reachable_addresses(const protocol::Address& bound);

}  // namespace kirkwood::client
