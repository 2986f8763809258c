#include "sim/play/enemies.hpp"

#include <algorithm>
#include <tuple>

#include "sim/play/actors.hpp"
#include "sim/play/aiming.hpp"
#include "sim/play/attacks.hpp"
#include "sim/play/scaling.hpp"
#include "sim/play/ships.hpp"

namespace kirkwood::sim {
namespace {

constexpr float kTurnGainPerS = 6;
constexpr float kFastestTurnRadps = 3;
/// A raider slows to this share of its speed while it attacks, which is the time to shoot it.
constexpr float kAttackPace = 0.45F;
constexpr float kLookAheadS = 0.8F;
constexpr float kClearanceM = 2;

/// At about `distance_m` from a ship. In a small world it is less, lest it wrap back onto the ship.
Position place_near_a_ship(World& world, float distance_m) {
  const Position ship = place_of_any_ship(world);
  const Vec3 offset = world.random().unit_vector() * distance_m;
  const Vec3 half = world.space().size_m * 0.49F;
  return world.space().moved(
      ship, {std::clamp(offset.x, -half.x, half.x), std::clamp(offset.y, -half.y, half.y),
             std::clamp(offset.z, -half.z, half.z)});
}

void add_raiders(World& world, Count wanted) {
  const Tuning& tuning = world.tuning();
  for (Count alive = count_actors(world, ActorKind::Raider);
       wanted > 0 && alive < tuning.pool_raiders; --wanted, ++alive) {
    add_actor(world, ActorKind::Raider, place_near_a_ship(world, tuning.raider_distance_m));
  }
}

/// What an enemy is after, as seen from it.
struct Quarry {
  Vec3 offset;
  Vec3 velocity;
  float gap_m;
};

/// An enemy keeps to the ship that it has warned. Otherwise it takes the nearest, or the station.
std::optional<Quarry> choose_quarry(World& world, Slot actor, Slot station) {
  Actors& actors = world.actors;
  const auto see = [&](const Bodies& pool, Slot slot, float radius_m) {
    const Vec3 offset = world.space().offset(actors.position[actor], pool.position[slot]);
    return Quarry{offset, pool.velocity[slot], length(offset) - radius_m};
  };
  const Attack attack = actors.attack[actor];
  const bool committed = attack == Attack::Warning || attack == Attack::Firing;
  const Slot seat = committed ? actors.quarry[actor] : nearest_ship(world, actors.position[actor]);
  std::optional<Quarry> quarry;
  if (world.ships.is_flying(seat)) quarry = see(world.ships, seat, 0);
  actors.quarry[actor] = quarry ? static_cast<SeatId>(seat) : kNoSeat;
  if (station == kNoSlot || (quarry && committed)) return quarry;

  const Quarry building = see(actors, station, world.tuning().station_radius_m);
  if (quarry && quarry->gap_m <= building.gap_m) return quarry;
  actors.quarry[actor] = kNoSeat;
  return building;
}

/// `wanted`, turned aside from the first asteroid or building that it would run into.
Vec3 swerved(const Context& context, Slot raider, Vec3 wanted) {
  const World& world = context.world;
  const Sphere hull = bounds_of(world, raider);
  const Vec3 travel = wanted * kLookAheadS;
  std::tuple<float, TargetKind, Slot> first{2, TargetKind::Asteroid, kNoSlot};
  Vec3 obstacle{};
  const auto consider = [&](TargetKind kind, Slot slot, Sphere body) {
    const Vec3 offset = world.space().offset(hull.center, body.center);
    const std::optional<float> when =
        sweep(offset, travel, hull.radius_m + body.radius_m + kClearanceM);
    if (!when || dot(offset, travel) <= 0 || !(std::tuple(*when, kind, slot) < first)) return;
    first = {*when, kind, slot};
    obstacle = offset;
  };
  const Sphere ahead{world.space().moved(hull.center, travel * 0.5F),
                     length(travel) / 2 + hull.radius_m + 2 * kClearanceM};
  context.physics.for_each_near(world, ahead, [&](Slot slot) {
    consider(TargetKind::Asteroid, slot, world.asteroids.bounds(slot));
  });
  for (const Slot other : world.actors.live()) {
    if (other != raider) consider(TargetKind::Actor, other, bounds_of(world, other));
  }
  if (std::get<Slot>(first) == kNoSlot) return wanted;
  const Vec3 towards = direction(obstacle);
  return direction(wanted - towards * dot(wanted, towards)) * length(wanted);
}

void fly_raider(const Context& context, Slot raider, const std::optional<Quarry>& quarry,
                Vec3 aim) {
  Actors& actors = context.world.actors;
  const Tuning& tuning = context.world.tuning();
  const Quat orientation = actors.orientation[raider];
  const Vec3 nose = rotate(orientation, kForward);
  Vec3 heading = quarry ? aim : nose;
  float pace = actors.attack[raider] == Attack::Seeking ? 1 : kAttackPace;
  if (quarry && actors.attack[raider] == Attack::Resting) {
    // It pulls up and away, so that its next run comes from another side.
    const Vec3 towards = direction(quarry->offset);
    const Vec3 up = rotate(orientation, kUp) + nose;
    heading = direction(direction(up - towards * dot(up, towards)) - towards * 0.8F);
    pace = 1;
  }
  const Vec3 wanted = swerved(context, raider, heading * (pace * tuning.raider_speed_mps));
  actors.velocity.set(
      raider, approach(actors.velocity[raider], wanted, tuning.raider_thrust_mps2 * kTickSeconds));
  const float turn_radps = std::min(length(heading - nose) * kTurnGainPerS, kFastestTurnRadps);
  actors.spin.set(raider, direction(cross(nose, heading)) * turn_radps);
}

}  // namespace

void launch_enemies(World& world, Count raiders, Count drones) {
  add_raiders(world, scaled(world, raiders));
  for (Count left = scaled(world, drones);
       left > 0 && world.drones.count() < world.drones.capacity(); --left) {
    const Position position = place_near_a_ship(world, world.tuning().drone_distance_m);
    world.drones.position.set(world.drones.take(), position);
  }
}

void launch_raiders(World& world) {
  const Tuning& tuning = world.tuning();
  if (!world.in_play() ||
      count_actors(world, ActorKind::Raider) >= scaled(world, tuning.raider_count))
    return;
  std::uint16_t& ticks = world.match.raider_launch_ticks();
  if (++ticks < to_ticks(tuning.raider_interval_s)) return;
  ticks = 0;
  add_raiders(world, 1);
}

void steer_enemies(const Context& context) {
  World& world = context.world;
  if (!world.in_play()) return;
  const Tuning& tuning = world.tuning();
  const Slot station = find_actor(world, ActorKind::Station);
  for (const Slot actor : world.actors.live()) {
    const bool flies = world.actors.kind[actor] == ActorKind::Raider;
    if (!flies && world.actors.kind[actor] != ActorKind::Target) continue;
    const std::optional<Quarry> quarry = choose_quarry(world, actor, station);
    const Vec3 aim =
        quarry ? leading(quarry->offset, quarry->velocity, tuning.bolt_speed_mps) : kForward;
    if (flies) fly_raider(context, actor, quarry, aim);

    const AttackCycle cycle{tuning.bolt_warning_s,
                            flies ? tuning.raider_bolts : tuning.target_bolts,
                            flies ? tuning.raider_break_s : tuning.target_interval_s};
    const bool in_range =
        quarry && quarry->gap_m < (flies ? tuning.raider_range_m : tuning.target_range_m);
    if (cycle.volleys > 0 && advance_attack(context, actor, cycle, in_range) && quarry) {
      fire_bolt(world, actor, aim, aim, tuning.bolt_scatter);
    }
  }
}

}  // namespace kirkwood::sim
