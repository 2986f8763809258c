#pragma once

#include <span>

#include "protocol/view/room.hpp"
#include "server/match/seating.hpp"

namespace kirkwood::server {

/// Once anyone has said that they are ready, a player who does nothing for this long counts as so.
constexpr sim::Tick kReadyWhenIdleTicks = sim::Tick{60} * sim::kTicksPerSecond;

/// Turns what the clients have chosen into commands, wherever the world differs from that and can
/// change: readiness, teams, the owner's start, and the arena with the most votes. Returns the
/// votes. Does not allocate.
decltype(protocol::People::votes) carry_out_choices(const sim::World& world,
                                                    std::span<ClientSlot* const> clients,
                                                    const ClientSlot* owner, Seating& seating);

}  // namespace kirkwood::server
