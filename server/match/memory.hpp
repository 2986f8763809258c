#pragma once

#include <cstdint>
#include <string>

#include "sim/state/pools.hpp"

namespace kirkwood::server {

// Upper bounds on what is allocated, in bytes. A test holds them to the real allocations.

/// A match with bots, and with a recording if `recorded`.
std::uint64_t match_bytes(const sim::Capacities& most, bool recorded);
/// One client of such a match.
std::uint64_t client_bytes(const sim::Capacities& most);

/// Such as "12 MiB", rounded up.
std::string mebibytes_text(std::uint64_t bytes);
/// Why something that needs that many bytes is refused.
std::string shortage_text(std::uint64_t needed, std::uint64_t free);

}  // namespace kirkwood::server
