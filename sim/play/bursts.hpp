#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// One shot's push and heat.
void strike_asteroid(World& world, Slot slot, Vec3 shot_velocity);

/// Replaces an asteroid with fragments of the next rank down, whose mean velocity is its own.
/// In a full pool it breaks into as many as there are free slots, its own included.
/// Kicks shrink to keep every fragment within the speed cap. At the cap itself they are zero, since
/// no other velocities within it have that mean.
void burst_asteroid(const Context& context, Slot slot, SeatId shooter);

}  // namespace kirkwood::sim
