#pragma once

#include "server/host/settings.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::client {

/// A match that goes on from `world`, with `seat` held for the first player of `token` and bots in
/// the other seats that are taken. It links to no replay, since none ends in this state.
sim::Result<server::Resumption> hand_over_seat(const sim::World& world, sim::SeatId seat,
                                               const protocol::Key& token);

}  // namespace kirkwood::client
