#pragma once

#include <cstdint>
#include <string>

namespace kirkwood::tests {

/// Plays one seeded match of a few clients through loss, delay, reordering, duplication,
/// corruption, slow links, partitions, stalls, changes of address and clock drift. Then the network
/// heals. Returns what went wrong: a client that did not join or stay, a view that was stale near
/// its ship or did not converge on the server's, or a recording that does not verify. Empty if all
/// is well.
std::string survive_hostile_network(std::uint64_t seed);

}  // namespace kirkwood::tests
