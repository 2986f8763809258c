#include "sim/play/missiles.hpp"

#include <algorithm>
#include <tuple>

#include "sim/play/actors.hpp"
#include "sim/play/aiming.hpp"
#include "sim/play/bursts.hpp"
#include "sim/play/drones.hpp"
#include "sim/play/flight_path.hpp"
#include "sim/play/scores.hpp"
#include "sim/play/ships.hpp"

namespace kirkwood::sim {
namespace {

/// It leaves the ship at this share of its top speed.
constexpr float kLaunchPace = 0.5F;

const Bodies& pool_of(const World& world, TargetKind kind) {
  switch (kind) {
    case TargetKind::Asteroid:
      return world.asteroids;
    case TargetKind::Ship:
      return world.ships;
    case TargetKind::Drone:
      return world.drones;
    case TargetKind::Actor:
      return world.actors;
    case TargetKind::Missile:
      break;
  }
  return world.missiles;
}

/// Calls `visit(kind, slot, bounds)` for all that a player's missile can hurt, but for asteroids.
template <class Visit>
void for_each_enemy(const World& world, Slot owner, Visit visit) {
  for (const Slot seat : world.ships.live()) {
    if (!world.ships.is_flying(seat) || !world.are_rivals(owner, seat)) continue;
    visit(TargetKind::Ship, seat, Sphere{world.ships.position[seat], world.tuning().ship_radius_m});
  }
  for (const Slot drone : world.drones.live()) {
    visit(TargetKind::Drone, drone,
          Sphere{world.drones.position[drone], world.tuning().drone_radius_m});
  }
  for (const Slot actor : world.actors.live()) {
    if (is_enemy(world.actors.kind[actor]))
      visit(TargetKind::Actor, actor, bounds_of(world, actor));
  }
}

void lock_on(const Context& context, Slot missile, Vec3 nose) {
  World& world = context.world;
  Missiles& missiles = world.missiles;
  const Position from = missiles.position[missile];
  std::tuple<float, TargetKind, Slot> best{1e9F, TargetKind::Asteroid, kNoSlot};
  const auto consider = [&](TargetKind kind, Slot slot, Sphere body) {
    const std::optional<float> cost =
        lock_cost(world.tuning(), nose, world.space().offset(from, body.center), body.radius_m,
                  kind == TargetKind::Asteroid);
    if (cost) best = std::min(best, std::tuple(*cost, kind, slot));
  };
  for_each_enemy(world, missiles.owner[missile], consider);
  context.physics.for_each_near(world, {from, world.tuning().missile_lock_range_m}, [&](Slot slot) {
    consider(TargetKind::Asteroid, slot, world.asteroids.bounds(slot));
  });
  const auto [cost, kind, slot] = best;
  if (slot == kNoSlot) return;
  missiles.target_kind[missile] = kind;
  missiles.target_slot[missile] = slot;
  missiles.target_generation[missile] = pool_of(world, kind).id(slot).generation;
}

void blast(const Context& context, SeatId owner, Position center) {
  World& world = context.world;
  const Tuning& tuning = world.tuning();
  const auto reaches = [&](Sphere body) {
    return world.space().within(center, body.center, tuning.missile_blast_m + body.radius_m);
  };
  context.report({.kind = EventKind::MissileExploded,
                  .seat = owner,
                  .position = center,
                  .size = tuning.missile_blast_m});

  for_each_enemy(world, owner, [&](TargetKind kind, Slot slot, Sphere body) {
    if (!reaches(body)) return;
    if (kind == TargetKind::Ship)
      hit_ship(context, slot, tuning.missile_damage, owner, Cause::Missile, body.center);
    if (kind == TargetKind::Actor)
      damage_actor(context, slot, tuning.missile_damage, owner, body.center);
    if (kind != TargetKind::Drone) return;
    award(world, owner, &Ships::enemy_points, tuning.score_drone);
    destroy_drone(context, slot, owner);
  });
  // What happens to one asteroid depends on no other, so their order does not matter.
  context.physics.for_each_near(world, {center, tuning.missile_blast_m}, [&](Slot slot) {
    if (!reaches(world.asteroids.bounds(slot))) return;
    const bool was_whole = !is_ready_to_burst(world, slot);
    strike_asteroid(world, slot, world.space().offset(center, world.asteroids.position[slot]),
                    {owner, tuning.missile_push_newton_s, tuning.missile_heat_hits});
    if (was_whole && is_ready_to_burst(world, slot)) context.buffers.overheated.push({slot, owner});
  });
}

}  // namespace

void launch_missiles(const Context& context, std::span<const Input> inputs) {
  World& world = context.world;
  Ships& ships = world.ships;
  Missiles& missiles = world.missiles;
  for (const Slot seat : ships.live()) {
    count_down(ships.missile_reload_ticks[seat]);
    if (seat >= inputs.size() || !inputs[seat].holds(Input::kMissile) || !ships.is_flying(seat) ||
        !guns_work(world.match.phase()) || ships.missiles[seat] == 0 ||
        ships.missile_reload_ticks[seat] > 0) {
      continue;
    }
    const Slot missile = missiles.take();
    if (missile == kNoSlot) continue;
    const Tuning& tuning = world.tuning();
    const Vec3 nose = rotate(ships.orientation[seat], kForward);
    --ships.missiles[seat];
    ships.missile_reload_ticks[seat] = to_ticks(tuning.missile_interval_s);
    missiles.position.set(missile, ships.position[seat]);
    missiles.velocity.set(missile,
                          ships.velocity[seat] + nose * (kLaunchPace * tuning.missile_speed_mps));
    missiles.life_ticks[missile] = to_ticks(tuning.missile_lifetime_s);
    missiles.owner[missile] = static_cast<SeatId>(seat);
    lock_on(context, missile, nose);
    context.report({.kind = EventKind::MissileLaunched,
                    .seat = static_cast<SeatId>(seat),
                    .victim = seat_hunted_by(missiles, missile),
                    .position = ships.position[seat]});
  }
}

void steer_missiles(World& world) {
  Missiles& missiles = world.missiles;
  const Tuning& tuning = world.tuning();
  for (const Slot missile : missiles.live()) {
    const TargetKind kind = missiles.target_kind[missile];
    const Bodies& pool = pool_of(world, kind);
    const Slot slot = missiles.target_slot[missile];
    const bool there = kind == TargetKind::Ship ? world.ships.is_flying(slot) : pool.is_live(slot);
    Vec3 heading = direction(missiles.velocity[missile]);
    if (there && pool.id(slot).generation == missiles.target_generation[missile]) {
      heading = leading(world.space().offset(missiles.position[missile], pool.position[slot]),
                        pool.velocity[slot], tuning.missile_speed_mps);
    } else {
      missiles.target_generation[missile] = 0;
    }
    missiles.velocity.set(missile,
                          approach(missiles.velocity[missile], heading * tuning.missile_speed_mps,
                                   tuning.missile_thrust_mps2 * kTickSeconds));
  }
}

void explode_missiles(const Context& context) {
  Missiles& missiles = context.world.missiles;
  for (const Slot missile : missiles.live()) {
    const SeatId owner = missiles.owner[missile];
    FlightPath path(context, missiles, missile, context.world.tuning().missile_radius_m);
    path.test_for_player(owner);
    const std::optional<Hit> hit = path.first_hit();
    count_down(missiles.life_ticks[missile]);
    if (!hit && missiles.life_ticks[missile] > 0) continue;
    blast(context, owner, hit ? hit->position : missiles.position[missile]);
    missiles.free(missile);
  }
}

void burst_overheated(const Context& context) {
  auto& overheated = context.buffers.overheated;
  std::sort(overheated.begin(), overheated.end());
  for (const auto& [slot, owner] : overheated) {
    // A shot may have burst it in the same tick, and a cold fragment have taken its slot.
    if (!is_ready_to_burst(context.world, slot)) continue;
    award(context.world, owner, &Ships::asteroid_points, burst_score(context.world, slot));
    burst_asteroid(context, slot, owner);
  }
}

}  // namespace kirkwood::sim
