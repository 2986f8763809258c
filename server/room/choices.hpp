#pragma once

#include <span>

#include "server/room/seating.hpp"

namespace kirkwood::server {

/// Turns what the clients have chosen into commands, wherever the world differs from that and can
/// change: readiness, teams, and from the room's owner the start and the next arena. The owner is
/// the first of `clients` that has a seat. A protocol 1 client cannot choose, so it counts as
/// ready. Does not allocate.
void carry_out_choices(const sim::World& world, std::span<ClientSlot* const> clients,
                       Seating& seating);

}  // namespace kirkwood::server
