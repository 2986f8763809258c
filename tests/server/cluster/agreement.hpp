#pragma once

#include <span>
#include <string>

#include "tests/server/cluster/cluster.hpp"

namespace kirkwood::tests {

/// What docs/protocol.md promises for bodies near the ship of a client that has its whole budget.
constexpr protocol::Time kNearStalenessBound = std::chrono::milliseconds(500);

/// How a client's view differs from the world at the world's tick; empty if it does not. Every
/// body within sight of its ships must be there, and every one that is there must be live.
/// Asteroids must be in exactly the server's place. The roster and the phase must match too.
std::string disagreement(const Client& client, const sim::World& world);
/// The part of that which concerns bodies, for a view with these seats.
std::string disagreement(const protocol::View& view, std::span<const sim::SeatId> seats,
                         const sim::World& world);

/// Runs until a tick at which all these views are exact; a fault that nothing mends leaves none.
/// Empty if one came within `limit`, or else the last disagreement.
std::string await_agreement(Cluster& cluster, std::span<const Client* const> clients,
                            protocol::Time limit);

/// How long clients went without news of a body within `kNearM` of their ships that they lacked or
/// had out of place, or that was gone.
struct NearStaleness {
  protocol::Time longest{};
  /// The longest that broke the promise of docs/protocol.md for the budget that the client had.
  protocol::Time overdue{};
};

/// Runs for `duration`, and watches these clients.
NearStaleness watch_near_staleness(Cluster& cluster, std::span<const Client* const> clients,
                                   protocol::Time duration);

}  // namespace kirkwood::tests
