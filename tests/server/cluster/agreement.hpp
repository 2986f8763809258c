#pragma once

#include <string>

#include "tests/server/cluster/cluster.hpp"

namespace kirkwood::tests {

/// How a client's view differs from the world at the world's tick; empty if it does not. Every
/// asteroid within sight of its ships must be there, and every one that is there must be live and
/// in exactly the server's place. The roster and the phase must match too.
std::string disagreement(const Client& client, const sim::World& world);

}  // namespace kirkwood::tests
