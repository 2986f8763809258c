#include "sim/play/actors.hpp"

#include "sim/play/boss.hpp"
#include "sim/play/pickups.hpp"
#include "sim/play/scaling.hpp"
#include "sim/play/scores.hpp"

namespace kirkwood::sim {
namespace {

/// The damage that takes it from full health to none.
float shield_of(const World& world, ActorKind kind) {
  switch (kind) {
    case ActorKind::Raider:
      return world.tuning().raider_shield;
    case ActorKind::Target:
      return world.tuning().target_shield;
    case ActorKind::Station:
      return world.tuning().station_shield;
    case ActorKind::Boss:
    case ActorKind::WeakPoint:
      break;
  }
  return boss_phase(world).shield * level_scale(world);
}

void wreck(const Context& context, Slot actor) {
  World& world = context.world;
  const ActorKind kind = world.actors.kind[actor];
  const Sphere body = bounds_of(world, actor);
  const Count points =
      kind == ActorKind::Raider ? world.tuning().score_raider : world.tuning().score_target;
  Event event{.kind = EventKind::ActorDestroyed,
              .detail = static_cast<std::uint8_t>(kind),
              .position = body.center,
              .size = body.radius_m};
  for (const Slot seat : world.ships.live()) {
    if (!is_enemy(kind) || !context.buffers.actor_blame[actor].seats[seat]) continue;
    award(world, seat, &Ships::enemy_points, points);
    if (event.seat == kNoSeat) event.seat = static_cast<SeatId>(seat);
  }
  context.report(event);
  if (kind == ActorKind::Raider || kind == ActorKind::Target) {
    drop_pickup(world, body.center, world.actors.velocity[actor]);
  }
  if (kind == ActorKind::Target) ++world.match.cleared();
  world.actors.free(actor);
}

}  // namespace

float radius_of(ActorKind kind, const Tuning& tuning) {
  switch (kind) {
    case ActorKind::Raider:
      return tuning.raider_radius_m;
    case ActorKind::Target:
      return tuning.target_radius_m;
    case ActorKind::Station:
      return tuning.station_radius_m;
    case ActorKind::Boss:
      return tuning.boss_radius_m;
    case ActorKind::WeakPoint:
      break;
  }
  return tuning.boss_weak_point_radius_m;
}

Slot add_actor(World& world, ActorKind kind, Position position) {
  Actors& actors = world.actors;
  const Slot actor = actors.take();
  if (actor == kNoSlot) return actor;
  actors.kind[actor] = kind;
  actors.health[actor] = 1;
  actors.position.set(actor, position);
  return actor;
}

Slot find_actor(const World& world, ActorKind kind) {
  for (const Slot actor : world.actors.live()) {
    if (world.actors.kind[actor] == kind) return actor;
  }
  return kNoSlot;
}

Count count_actors(const World& world, ActorKind kind) {
  Count count = 0;
  for (const Slot actor : world.actors.live()) count += world.actors.kind[actor] == kind ? 1 : 0;
  return count;
}

void damage_actor(const Context& context, Slot actor, float damage, SeatId seat, Position place) {
  World& world = context.world;
  const ActorKind kind = world.actors.kind[actor];
  float& health = world.actors.health[actor];
  const bool harms = is_enemy(kind) || (kind == ActorKind::Station && seat == kNoSeat);
  if (harms && world.in_play()) {
    if (kind == ActorKind::Station) damage *= damage_factor(world);
    // Health is a share, so rounding must not leave a sliver after the hit that should end it.
    constexpr float kSliver = 1e-5F;
    const float left = health - damage / shield_of(world, kind);
    health = left > kSliver ? left : 0.0F;
    context.buffers.actor_blame[actor].add(seat, Cause::Other);
  }
  context.report({.kind = EventKind::ActorHit,
                  .seat = seat,
                  .detail = static_cast<std::uint8_t>(kind),
                  .position = place,
                  .size = health});
}

void wreck_actors(const Context& context) {
  for (const Slot actor : context.world.actors.live()) {
    if (!(context.world.actors.health[actor] > 0)) wreck(context, actor);
  }
}

void move_actors(World& world) {
  Actors& actors = world.actors;
  for (const Slot actor : actors.live()) {
    actors.position.set(actor,
                        actors.position[actor] + world.space().stride(actors.velocity[actor]));
    actors.orientation.set(actor, tumble(actors.orientation[actor], actors.spin[actor]));
  }
  place_weak_points(world);
}

}  // namespace kirkwood::sim
