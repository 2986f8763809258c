#pragma once

#include <span>

#include "server/match/client_slot.hpp"
#include "server/match/seating.hpp"
#include "server/room/votes.hpp"

namespace kirkwood::server {

/// Once anyone has said that they are ready, a player who does nothing for this long counts as so.
constexpr sim::Tick kReadyWhenIdleTicks = sim::Tick{60} * sim::kTicksPerSecond;

struct ChoicesOutcome {
  Votes votes{};
  /// A seat that cannot have the team that it chose, since the other would be empty.
  sim::SeatId overruled = sim::kNoSeat;
};

/// Turns what the clients have chosen into commands, wherever the world differs from that and can
/// change: readiness, teams, the owner's start, and the arena with the most votes. Does not
/// allocate.
ChoicesOutcome carry_out_choices(const sim::World& world, std::span<ClientSlot* const> clients,
                                 const ClientSlot* owner, Seating& seating);

/// Instead, while a match waits for its players: whoever was ready before a restart is not yet.
void withhold_readiness(const sim::World& world, Seating& seating);

}  // namespace kirkwood::server
