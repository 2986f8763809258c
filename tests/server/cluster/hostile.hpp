#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/rules/words.hpp"

namespace kirkwood::tests {

/// Plays one seeded match of a few clients through loss, delay, reordering, duplication,
/// corruption, slow links, partitions, stalls, changes of address and clock drift. Then the network
/// heals. Returns what went wrong: a client that did not join or stay, a view that was stale near
/// its ship or did not converge on the server's, or a recording that does not verify. Empty if all
/// is well. With an `objective`, the match is a campaign of that.
std::string survive_hostile_network(std::uint64_t seed,
                                    std::optional<sim::Objective> objective = {});

}  // namespace kirkwood::tests
