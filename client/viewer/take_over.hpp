#pragma once

#include "replays/resumption.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::client {

/// A match that goes on from `world`, with `seat` held for the player with that `token` and bots in
/// the other seats that are taken. It links to no replay, since none ends in this state.
sim::Result<replays::Resumption> hand_over_seat(const sim::World& world, sim::SeatId seat,
                                                const sim::TokenHash& token);

}  // namespace kirkwood::client
