#include "protocol/replication/stand_ins.hpp"

#include <algorithm>

#include "protocol/view/bodies.hpp"

namespace kirkwood::protocol {
namespace {

/// A level has one station or boss at most, so one slot serves.
EntityKey hull_key(const sim::World& world) {
  return EntityKey::of(PoolId::Asteroids, world.asteroids.capacity());
}

/// For all but hulls. It depends only on the slot.
EntityKey small_key(const sim::World& world, EntityKey body) {
  const sim::Slot first_drone = world.drones.capacity();
  const sim::Slot first_shot = world.shots.capacity();
  if (body.pool() == PoolId::Actors)
    return EntityKey::of(PoolId::Drones, first_drone + body.slot());
  if (body.pool() == PoolId::Bolts) return EntityKey::of(PoolId::Shots, first_shot + body.slot());
  return world.mode().rivals
             ? EntityKey::of(PoolId::Drones, first_drone + world.actors.capacity() + body.slot())
             : EntityKey::of(PoolId::Shots, first_shot + world.bolts.capacity() + body.slot());
}

}  // namespace

sim::Count stand_in_slots(const sim::World& world, PoolId pool) {
  if (pool == PoolId::Asteroids) return std::min<sim::Count>(world.actors.capacity(), 1);
  if (pool == PoolId::Drones) return world.actors.capacity() + world.missiles.capacity();
  return pool == PoolId::Shots ? world.bolts.capacity() + world.missiles.capacity() : 0;
}

EntityKey stand_in_key(const sim::World& world, EntityKey body) {
  const bool is_hull = body.pool() == PoolId::Actors && !is_enemy(world.actors.kind[body.slot()]);
  return is_hull ? hull_key(world) : small_key(world, body);
}

std::array<EntityKey, 2> former_stand_in_keys(const sim::World& world, EntityKey body) {
  // A hull is the first actor of its level.
  const bool may_be_hull = body.pool() == PoolId::Actors && body.slot() == 0;
  return {small_key(world, body), may_be_hull ? hull_key(world) : small_key(world, body)};
}

wire::Asteroid pack_stand_in_asteroid(const sim::World& world, EntityKey body) {
  const ActorView hull = view_of(world, world.actors, body.slot());
  // It glows when the boss is about to attack.
  AsteroidView iron{hull,          hull.radius_m,           hull.charge, 0,
                    sim::kMaxRank, sim::AsteroidKind::Iron, hull.spin,   hull.orientation};
  iron.id.slot = hull_key(world).slot();
  return pack_asteroid(iron);
}

wire::Body pack_stand_in_body(const sim::World& world, EntityKey body) {
  const EntityKey key = small_key(world, body);
  const auto pack_as = [&](Track track, sim::Tick expires, sim::SeatId owner) {
    track.id.slot = key.slot();
    return key.pool() == PoolId::Drones ? pack_body(track, track.tick, 0)
                                        : pack_body(track, expires, owner);
  };
  if (body.pool() == PoolId::Actors)
    return pack_as(track_of(world, world.actors, body.slot()), 0, sim::kNoSeat);
  if (body.pool() == PoolId::Bolts) {
    const BoltView bolt = view_of(world, world.bolts, body.slot());
    return pack_as(bolt, bolt.expires, sim::kNoSeat);
  }
  const MissileView missile = view_of(world, world.missiles, body.slot());
  return pack_as(missile, missile.expires, sim::kNoSeat);
}

std::optional<sim::Event> stand_in_event(sim::Event event) {
  using enum sim::EventKind;
  if (event.kind == PickupTaken &&
      event.detail == static_cast<std::uint8_t>(sim::PickupKind::Missiles)) {
    event.detail = static_cast<std::uint8_t>(sim::PickupKind::Shield);
  }
  if (event.kind == ShipKilled || event.kind == RoundOver) event.detail = 0;
  if (event.kind <= RoundOver) return event;

  const auto as = [&](sim::EventKind kind, sim::SeatId seat, float size) {
    return sim::Event{.kind = kind, .seat = seat, .position = event.position, .size = size};
  };
  if (event.kind == ActorHit) return as(AsteroidHit, event.seat, 1 - event.size);
  if (event.kind == ActorDestroyed || event.kind == MissileShot)
    return as(DroneShot, event.seat, event.size);
  if (event.kind == MissileExploded) return as(DroneExploded, sim::kNoSeat, event.size);
  return std::nullopt;
}

MatchStatus stand_in_status(const sim::World& world, MatchStatus status) {
  const std::uint64_t quota = world.tuning().campaign_quota;
  const bool scales = world.mode().goal == sim::Goal::Objective && status.goal > 0;
  return {
      .phase = status.phase == sim::Phase::WarmUp ? sim::Phase::Playing : status.phase,
      .phase_ends = status.phase_ends,
      .done = scales ? static_cast<std::uint32_t>(status.done * quota / status.goal) : status.done,
      .winner = status.winner};
}

}  // namespace kirkwood::protocol
