#pragma once

// Asteroids have heat in place of health. Hits raise it and time lowers it, and at full heat all
// but iron burst into smaller ones.

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// What a shot or a blast does to an asteroid.
struct Strike {
  SeatId seat;
  float push_newton_s;
  float heat_hits;  ///< It heats as this many shots do.
};

/// Pushes an asteroid along `way`, which may have any length, and heats it.
void strike_asteroid(World& world, Slot slot, Vec3 way, const Strike& strike);

/// Whether it is at full heat, and not iron.
bool is_ready_to_burst(const World& world, Slot slot);

/// The points for bursting it.
Count burst_score(const World& world, Slot slot);

/// Replaces an asteroid with fragments of the next rank down, whose mean velocity is its own.
/// In a full pool it breaks into as many as there are free slots, its own included.
/// Kicks shrink to keep every fragment within the speed cap. At the cap itself they are zero, since
/// no other velocities within it have that mean.
void burst_asteroid(const Context& context, Slot slot, SeatId shooter);

}  // namespace kirkwood::sim
