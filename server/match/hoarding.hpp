#pragma once

// Who gives way when a newcomer finds a room full. Only an address that hoards does, and only to
// a newcomer from another. Nothing here allocates.

#include <span>

#include "server/match/client_slot.hpp"

namespace kirkwood::server {

/// A client is inactive once it has been silent, or has not moved a control, for this long.
constexpr sim::Tick kAbsentTicks = sim::Tick{2} * sim::kTicksPerSecond;
constexpr sim::Tick kIdleTicks = sim::Tick{30} * sim::kTicksPerSecond;
/// One address may keep this many spectators' places whoever else wants one.
constexpr std::size_t kFairSpectators = 4;

inline bool is_active(const ClientSlot& client) {
  return !client.players.empty() && client.silent_ticks < kAbsentTicks &&
         client.idle_ticks < kIdleTicks;
}

/// A client that has seats and is not using them: idle, silent or dropped out.
struct InactiveClient {
  std::uint64_t number = 0;  ///< Counts up with each client that is seated.
  sim::Count seats = 0;
  protocol::Ip origin{};
  sim::Tick inactive_ticks = 0;
};

/// The clients that must go to free `needed` seats, longest inactive first, or none if that cannot
/// be done. Each address keeps the one that was active last, so a lone dropout is never chosen.
/// Reorders `clients`, and returns a part of it.
std::span<const InactiveClient> hoarders_of_seats(std::span<InactiveClient> clients,
                                                  sim::Count needed, const protocol::Ip& newcomer);

/// The newest spectator of the address that has the most, if that is over its fair share and two
/// more than the newcomer's has. Otherwise null.
ClientSlot* hoarder_of_spectators(std::span<ClientSlot* const> clients,
                                  const protocol::Ip& newcomer);

}  // namespace kirkwood::server
