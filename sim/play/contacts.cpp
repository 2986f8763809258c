#include "sim/play/contacts.hpp"

#include "sim/physics/bounce.hpp"
#include "sim/play/actors.hpp"
#include "sim/play/ships.hpp"

namespace kirkwood::sim {
namespace {

Collider collider(const Asteroids& asteroids, Slot slot, const Tuning& tuning) {
  return {asteroids.velocity[slot], asteroids.mass_kg[slot], tuning.world_speed_cap_mps};
}

Collider collider(const Ships& ships, Slot seat, const Tuning& tuning) {
  return {ships.velocity[seat], tuning.ship_mass_kg, tuning.ship_boost_speed_mps};
}

Collider collider(const Actors& actors, Slot actor, const Tuning& tuning) {
  constexpr float kImmovableKg = 1e14F;
  if (actors.kind[actor] != ActorKind::Raider) return {actors.velocity[actor], kImmovableKg, 1e6F};
  return {actors.velocity[actor], tuning.ship_mass_kg, 2 * tuning.raider_speed_mps};
}

template <class Pool>
void store(Pool& pool, Slot slot, const Collider& after) {
  if constexpr (std::is_same_v<Pool, Actors>) {
    if (pool.kind[slot] != ActorKind::Raider) return;
  }
  pool.velocity.set(slot, after.velocity);
}

template <class A, class B>
float collide(const World& world, A& pool_a, Slot a, B& pool_b, Slot b) {
  Collider first = collider(pool_a, a, world.tuning());
  Collider second = collider(pool_b, b, world.tuning());
  const Vec3 offset = world.space().offset(pool_a.position[a], pool_b.position[b]);
  const float energy_j = bounce(first, second, offset, world.tuning().world_restitution);
  store(pool_a, a, first);
  store(pool_b, b, second);
  return energy_j;
}

void bump(const Context& context, Slot seat, float energy_j) {
  if (energy_j < 1) return;
  World& world = context.world;
  const float damage =
      damage_ship(world, seat, energy_j / 1000 * world.tuning().ship_damage_per_kj);
  context.report({.kind = EventKind::ShipBumped,
                  .victim = static_cast<SeatId>(seat),
                  .position = world.ships.position[seat],
                  .size = damage});
}

/// The lowest asteroid from slot `first` on that touches `hull`, or kNoSlot.
Slot next_touching(const Context& context, Sphere hull, Slot first) {
  const World& world = context.world;
  Slot lowest = kNoSlot;
  context.physics.for_each_near(world, hull, [&](Slot slot) {
    const Sphere body = world.asteroids.bounds(slot);
    if (slot >= first && slot < lowest &&
        world.space().within(hull.center, body.center, hull.radius_m + body.radius_m)) {
      lowest = slot;
    }
  });
  return lowest;
}

/// How far a ship must move to undo a tick of the approach that a speed cap left unstopped.
Vec3 give_way(const World& world, Slot seat, Slot asteroid) {
  const Vec3 normal = direction(
      world.space().offset(world.ships.position[seat], world.asteroids.position[asteroid]));
  const float closing_mps =
      dot(world.ships.velocity[seat] - world.asteroids.velocity[asteroid], normal);
  return closing_mps > 0 ? normal * (-closing_mps * kTickSeconds) : Vec3(0);
}

void resolve_ship_contacts(const Context& context, Slot seat) {
  World& world = context.world;
  Ships& ships = world.ships;
  const Sphere hull{ships.position[seat], world.tuning().ship_radius_m};
  Vec3 shove_m(0);
  for (Slot slot = next_touching(context, hull, 0); slot != kNoSlot;
       slot = next_touching(context, hull, slot + 1)) {
    const float energy_j = collide(world, ships, seat, world.asteroids, slot);
    bump(context, seat, energy_j);
    if (energy_j >= 1)
      context.buffers.ship_blame[seat].add(world.asteroids.pusher[slot], Cause::Asteroid);
    shove_m += give_way(world, seat, slot);
  }
  for (Slot other = seat + 1; other < ships.extent(); ++other) {
    if (ships.is_flying(other) &&
        world.space().within(hull.center, ships.position[other], 2 * hull.radius_m)) {
      const float energy_j = collide(world, ships, seat, ships, other);
      bump(context, seat, energy_j);
      bump(context, other, energy_j);
    }
  }
  ships.position.set(seat, world.space().moved(hull.center, shove_m));
}

/// The station suffers from any asteroid, and an enemy only from one that a player has pushed.
void strike_with_asteroid(const Context& context, Slot actor, Slot asteroid) {
  World& world = context.world;
  const float energy_kj = collide(world, world.actors, actor, world.asteroids, asteroid) / 1000;
  const ActorKind kind = world.actors.kind[actor];
  const SeatId pusher = world.asteroids.pusher[asteroid];
  const Position place = world.asteroids.position[asteroid];
  if (energy_kj < 1) return;
  if (kind == ActorKind::Station) {
    damage_actor(context, actor, energy_kj * world.tuning().station_damage_per_kj, kNoSeat, place);
  } else if (is_enemy(kind) && pusher != kNoSeat) {
    damage_actor(context, actor, energy_kj * world.tuning().ship_damage_per_kj, pusher, place);
  }
}

/// Bounces a ship or a raider that is inside an actor, and puts it back on the surface. Returns the
/// energy of the impact.
template <class Pool>
float bounce_off(World& world, Pool& pool, Slot slot, float radius_m, Slot actor) {
  const Sphere hull = bounds_of(world, actor);
  const Vec3 offset = world.space().offset(hull.center, pool.position[slot]);
  if (length(offset) >= hull.radius_m + radius_m) return 0;
  const float energy_j = collide(world, pool, slot, world.actors, actor);
  pool.position.set(
      slot, world.space().moved(hull.center, direction(offset) * (hull.radius_m + radius_m)));
  return energy_j;
}

void resolve_actor_contacts(const Context& context, Slot actor) {
  World& world = context.world;
  const Sphere hull = bounds_of(world, actor);
  for (Slot slot = next_touching(context, hull, 0); slot != kNoSlot;
       slot = next_touching(context, hull, slot + 1)) {
    strike_with_asteroid(context, actor, slot);
  }
  for (const Slot seat : world.ships.live()) {
    if (!world.ships.is_flying(seat)) continue;
    bump(context, seat, bounce_off(world, world.ships, seat, world.tuning().ship_radius_m, actor));
  }
  if (!is_landmark(world.actors.kind[actor])) return;
  for (const Slot other : world.actors.live()) {
    if (!is_landmark(world.actors.kind[other]))
      bounce_off(world, world.actors, other, world.tuning().raider_radius_m, actor);
  }
}

}  // namespace

void resolve_contacts(const Context& context) {
  World& world = context.world;
  context.physics.for_each_contact(
      world, [&](Slot a, Slot b) { collide(world, world.asteroids, a, world.asteroids, b); });
  for (const Slot seat : world.ships.live()) {
    if (world.ships.is_flying(seat)) resolve_ship_contacts(context, seat);
  }
  for (const Slot actor : world.actors.live()) resolve_actor_contacts(context, actor);
}

}  // namespace kirkwood::sim
