// What raiders, targets, the station and the parts of a boss have in common: their size, how they
// take damage, how they move, and how they end. enemies.hpp and boss.hpp have their attacks.
#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

float radius_of(ActorKind kind, const Tuning& tuning);

inline Sphere bounds_of(const World& world, Slot actor) {
  return {world.actors.position[actor], radius_of(world.actors.kind[actor], world.tuning())};
}

/// At rest and in full health; kNoSlot if the pool is full.
Slot add_actor(World& world, ActorKind kind, Position position);

/// The lowest of that kind, or kNoSlot.
Slot find_actor(const World& world, ActorKind kind);
Count count_actors(const World& world, ActorKind kind);

/// Takes shield points from an actor during play, and reports the hit at `place`. `seat` may be
/// none. A player's weapons harm only enemies. An actor at 0 stays until `wreck_actors`.
void damage_actor(const Context& context, Slot actor, float damage, SeatId seat, Position place);

/// Removes actors without health. Every player who hurt one in this tick gets its full score.
void wreck_actors(const Context& context);

/// Moves and turns every actor by a tick.
void move_actors(World& world);

}  // namespace kirkwood::sim
