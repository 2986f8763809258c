// Points, and the tally of where they came from.
#pragma once

#include "sim/state/world.hpp"

namespace kirkwood::sim {

/// One of the tally's columns in `Ships`, such as `&Ships::asteroid_points`.
using TallyColumn = Column<std::uint32_t> Ships::*;

/// Adds to one column of a seat's tally. Nothing counts in the warm-up.
void add_to_tally(World& world, Slot seat, TallyColumn column, std::uint64_t amount);

/// Adds to a seat's score, its team's and its tally. Each stops at its largest value, and rivals
/// get no more from asteroids than their arena allows.
void award(World& world, Slot seat, TallyColumn column, std::uint64_t points);

/// For a new level or round.
void clear_tallies(World& world);

/// For a seat that leaves. Where asteroids give only a share of the score, its team loses what it
/// had from them, since the others may now earn that again.
void withdraw_asteroid_points(World& world, Slot seat);

}  // namespace kirkwood::sim
