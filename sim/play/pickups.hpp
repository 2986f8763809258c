#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// By chance, leaves a pickup where something was destroyed. None is left if the pool is full.
void drop_pickup(World& world, Position position, Vec3 velocity);

/// Gives each pickup to the nearest ship that reaches it; on a tie, to the lowest seat.
void collect_pickups(const Context& context);

}  // namespace kirkwood::sim
