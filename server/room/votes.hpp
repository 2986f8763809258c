#pragma once

// How the choices of a room's players are settled between rounds. Nothing here allocates.

#include <span>

#include "protocol/view/room.hpp"

namespace kirkwood::server {

using Votes = decltype(protocol::People::votes);

/// The index of the arena with the most votes. A tie goes to the one that comes soonest after
/// `current` in a rotation of `levels`.
std::size_t winning_level(const Votes& votes, std::size_t current, std::size_t levels);

struct TeamChoice {
  sim::SeatId seat = 0;
  sim::Team current = sim::Team::None;
  sim::Team wanted = sim::Team::None;  ///< None for any.

  sim::Team outcome() const { return wanted == sim::Team::None ? current : wanted; }
};

/// Who must be on the other side, because these choices would leave it empty. That is someone who
/// does not mind, or else who is there already, or else the last. Null if nobody must.
TeamChoice* needed_on_other_side(std::span<TeamChoice> choices);

}  // namespace kirkwood::server
