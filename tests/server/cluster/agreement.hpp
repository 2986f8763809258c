#pragma once

#include <span>
#include <string>

#include "tests/server/cluster/cluster.hpp"

namespace kirkwood::tests {

/// How a client's view differs from the world at the world's tick; empty if it does not. Every
/// asteroid within sight of its ships must be there, and every one that is there must be live and
/// in exactly the server's place. The roster and the phase must match too.
std::string disagreement(const Client& client, const sim::World& world);

/// Runs until a tick at which all these views are exact; a fault that nothing mends leaves none.
/// Empty if one came within `limit`, or else the last disagreement.
std::string await_agreement(Cluster& cluster, std::span<const Client* const> clients,
                            protocol::Time limit);

}  // namespace kirkwood::tests
