#pragma once

// The players' ships in the world: their input, damage, destruction and timers. The motion itself
// is in flight.hpp, which a client's prediction shares.

#include "sim/play/context.hpp"
#include "sim/play/flight.hpp"

namespace kirkwood::sim {

Flight flight_of(const Ships& ships, Slot seat);
Gun gun_of(const Ships& ships, Slot seat);

/// The nearest flying ship within `reach_m`, the lowest seat on a tie; kNoSlot if there is none.
Slot nearest_ship(const World& world, Position position, float reach_m = 1e6F);

/// Where one of the flying ships is, chosen at random; anywhere if none flies.
Position place_of_any_ship(World& world);

/// Applies each flying ship's input, and fires its gun. A shot that finds the pool full is lost.
void steer_ships(World& world, std::span<const Input> inputs);

/// Takes from a flying ship's shield, unless it is invulnerable or play has not begun.
/// Returns the damage done. A ship at 0 stays until `wreck_ships`.
float damage_ship(World& world, Slot seat, float damage);

/// The same for a weapon's hit at `place`, which is reported. `seat` is none for an enemy's.
void hit_ship(const Context& context, Slot victim, float damage, SeatId seat, Cause cause,
              Position place);

/// Removes ships without shield. In versus, every rival who hurt one in this tick gets the kill.
void wreck_ships(const Context& context);

/// Moves flying ships by a tick, and runs their timers.
void move_ships(World& world);

}  // namespace kirkwood::sim
