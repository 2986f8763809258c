#pragma once

#include <cstdint>

#include "sim/rules/rules.hpp"

namespace kirkwood::server {

// Upper bounds on what is allocated, in bytes. A test holds them to the real allocations.

/// A room with bots, and with a recording if `recorded`.
std::uint64_t room_bytes(const sim::Capacities& most, bool recorded);
/// One client of such a room.
std::uint64_t client_bytes(const sim::Capacities& most);

}  // namespace kirkwood::server
