#pragma once

#include <cstdint>
#include <string>

namespace kirkwood::tests {

/// Plays one seeded evening of a few rooms, with clients that come and go, on a machine that keeps
/// breaking: allocations fail, the disk stalls, fills and loses its folder, and the server is
/// stopped, killed and resumed. Then the machine is mended. Returns what went wrong: a player whom
/// a fault cost their connection or match, a view that does not converge, a room or connection that
/// is never freed, or a recording that does not verify. Empty if all is well.
std::string survive_breakdowns(std::uint64_t seed);

}  // namespace kirkwood::tests
