#pragma once

// What a player may know of one body: a `view_of` for each pool. Snapshots are written from these,
// and so are the views of bots and replays.

#include "protocol/view/view.hpp"
#include "sim/play/actors.hpp"
#include "sim/play/attacks.hpp"
#include "sim/play/missiles.hpp"
#include "sim/play/ships.hpp"

namespace kirkwood::protocol {

inline Track track_of(const sim::World& world, const sim::Bodies& bodies, sim::Slot slot) {
  const sim::Vec3 velocity = bodies.velocity[slot];
  return {bodies.id(slot), world.tick(), bodies.position[slot], velocity,
          world.space().stride(velocity)};
}

inline AsteroidView view_of(const sim::World& world, const sim::Asteroids& asteroids,
                            sim::Slot slot) {
  return {track_of(world, asteroids, slot),
          asteroids.radius_m[slot],
          asteroids.heat[slot],
          asteroids.heat_rate[slot],
          static_cast<std::uint8_t>(asteroids.rank[slot]),
          asteroids.colour[slot],
          asteroids.spin[slot],
          asteroids.orientation[slot],
          world.tick()};
}

/// Without its input, which is no part of the world.
inline ShipView view_of(const sim::World& /*world*/, const sim::Ships& ships, sim::Slot seat) {
  return {.seat = static_cast<sim::SeatId>(seat),
          .flight = sim::flight_of(ships, seat),
          .gun = sim::gun_of(ships, seat),
          .shield = ships.shield[seat],
          .invulnerable = ships.invulnerable_ticks[seat] > 0,
          .missiles = ships.missiles[seat]};
}

inline ShotView view_of(const sim::World& world, const sim::Shots& shots, sim::Slot slot) {
  return {track_of(world, shots, slot), shots.owner[slot], world.tick() + shots.life_ticks[slot]};
}

inline DroneView view_of(const sim::World& /*world*/, const sim::Drones& drones, sim::Slot slot) {
  return {drones.id(slot), drones.position[slot], drones.velocity[slot]};
}

inline PickupView view_of(const sim::World& world, const sim::Pickups& pickups, sim::Slot slot) {
  return {track_of(world, pickups, slot), pickups.kind[slot],
          world.tick() + pickups.life_ticks[slot]};
}

inline ActorView view_of(const sim::World& world, const sim::Actors& actors, sim::Slot slot) {
  return {track_of(world, actors, slot),
          actors.kind[slot],
          sim::bounds_of(world, slot).radius_m,
          actors.health[slot],
          sim::charge_of(world, slot),
          actors.quarry[slot],
          actors.spin[slot],
          actors.orientation[slot]};
}

inline BoltView view_of(const sim::World& world, const sim::Bolts& bolts, sim::Slot slot) {
  return {track_of(world, bolts, slot), world.tick() + bolts.life_ticks[slot]};
}

inline MissileView view_of(const sim::World& world, const sim::Missiles& missiles, sim::Slot slot) {
  return {track_of(world, missiles, slot), missiles.owner[slot],
          sim::seat_hunted_by(missiles, slot), world.tick() + missiles.life_ticks[slot]};
}

/// Whether every player is shown the body, however far away it is.
inline bool is_landmark(const sim::World& world, sim::PoolId pool, sim::Slot slot) {
  return pool == sim::PoolId::Actors && is_landmark(world.actors.kind[slot]);
}

}  // namespace kirkwood::protocol
