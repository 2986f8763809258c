#include "sim/play/attacks.hpp"

#include "sim/play/actors.hpp"
#include "sim/play/boss.hpp"
#include "sim/play/flight_path.hpp"
#include "sim/play/ships.hpp"

namespace kirkwood::sim {

bool advance_attack(const Context& context, Slot actor, const AttackCycle& cycle, bool in_range) {
  Actors& actors = context.world.actors;
  Attack& attack = actors.attack[actor];
  std::uint16_t& ticks = actors.attack_ticks[actor];
  const std::uint32_t spacing = to_ticks(context.world.tuning().bolt_interval_s);
  const auto enter = [&](Attack next, std::uint32_t length) {
    attack = next;
    ticks = static_cast<std::uint16_t>(length);
  };
  const auto report = [&](EventKind kind) {
    context.report({.kind = kind,
                    .victim = actors.quarry[actor],
                    .detail = static_cast<std::uint8_t>(actors.kind[actor]),
                    .position = actors.position[actor]});
  };

  count_down(ticks);
  if (attack == Attack::Resting && ticks == 0) enter(Attack::Seeking, 0);
  if (attack == Attack::Seeking && in_range) {
    enter(Attack::Warning, to_ticks(cycle.warning_s));
    report(EventKind::AttackWarned);
  }
  if (attack == Attack::Warning && ticks == 0) enter(Attack::Firing, (cycle.volleys - 1) * spacing);
  if (attack != Attack::Firing || ticks % spacing != 0) return false;
  report(EventKind::AttackFired);
  if (ticks == 0) enter(Attack::Resting, to_ticks(cycle.rest_s));
  return true;
}

float charge_of(const World& world, Slot actor) {
  const Attack attack = world.actors.attack[actor];
  if (attack != Attack::Warning) return attack == Attack::Firing ? 1 : 0;
  const float warning_s = world.actors.kind[actor] == ActorKind::Boss
                              ? boss_phase(world).warning_s
                              : world.tuning().bolt_warning_s;
  const float left =
      static_cast<float>(world.actors.attack_ticks[actor]) * kTickSeconds / warning_s;
  return left < 1 ? 1 - left : 0.0F;
}

void fire_bolt(World& world, Slot actor, Vec3 side, Vec3 aim, float scatter) {
  Bolts& bolts = world.bolts;
  const Slot bolt = bolts.take();
  if (bolt == kNoSlot) return;
  const Sphere body = bounds_of(world, actor);
  const Vec3 way = direction(aim + world.random().in_cube(scatter));
  bolts.position.set(bolt, world.space().moved(body.center, side * body.radius_m));
  bolts.velocity.set(bolt, way * world.tuning().bolt_speed_mps);
  bolts.life_ticks[bolt] = to_ticks(world.tuning().bolt_lifetime_s);
}

void land_bolts(const Context& context) {
  World& world = context.world;
  if (world.bolts.count() == 0) return;
  const Tuning& tuning = world.tuning();
  const Slot station = find_actor(world, ActorKind::Station);
  for (const Slot bolt : world.bolts.live()) {
    FlightPath path(context, world.bolts, bolt, tuning.bolt_radius_m);
    path.test_asteroids();
    path.test_ships([](Slot /*seat*/) { return true; });
    if (station != kNoSlot)
      path.test(TargetKind::Actor, world.actors, station, tuning.station_radius_m);
    const std::optional<Hit> hit = path.first_hit();
    if (!hit) continue;
    world.bolts.free(bolt);
    if (hit->kind == TargetKind::Ship) {
      hit_ship(context, hit->target, tuning.bolt_damage, kNoSeat, Cause::Bolt, hit->position);
    } else if (hit->kind == TargetKind::Actor) {
      damage_actor(context, station, tuning.bolt_damage, kNoSeat, hit->position);
    } else {
      context.report({.kind = EventKind::AsteroidHit,
                      .position = hit->position,
                      .size = world.asteroids.heat[hit->target]});
    }
  }
}

}  // namespace kirkwood::sim
