#pragma once

// Finding room for new asteroids and ships. Each tries random places until one is clear, and the
// number of tries is bounded, so a crowded world cannot stall a tick.

#include "sim/play/context.hpp"

namespace kirkwood::sim {

bool clear_of_asteroids(const Context& context, Sphere area);
/// Of ships, drones and actors.
bool clear_of_craft(const World& world, Sphere area);

/// Adds an asteroid with a random spin and orientation; kNoSlot if the pool is full.
Slot add_asteroid(World& world, int rank, AsteroidKind kind, Position position, Vec3 velocity);

/// Places the level's asteroids, largest first and without overlap, in a world that has none.
void scatter_asteroids(const Context& context);

/// Now and then replaces a lost asteroid, away from ships, so that targets never run out.
void refill_asteroids(const Context& context);

/// Brings waiting and returning ships into the world, each as soon as a clear spot is found.
/// If the world has none, the ship waits unharmed and the match goes on.
void spawn_ships(const Context& context);

}  // namespace kirkwood::sim
