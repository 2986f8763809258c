#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Keeps up the level's number of drones, one launch per interval, each at a distance from a ship.
void launch_drones(World& world);

/// Each drone homes on the nearest ship. Drones slip between asteroids and never touch them.
void steer_drones(World& world);

/// A drone near a ship explodes, and damages every ship within its blast.
void explode_drones(const Context& context);

/// Removes a drone that `seat` has hit. It does not explode.
void destroy_drone(const Context& context, Slot drone, SeatId seat);

}  // namespace kirkwood::sim
