#include "sim/play/shots.hpp"

#include <algorithm>
#include <tuple>

#include "sim/physics/sweep.hpp"
#include "sim/play/bursts.hpp"
#include "sim/play/seats.hpp"
#include "sim/play/ships.hpp"

namespace kirkwood::sim {
namespace {

std::optional<Hit> first_hit(const Context& context, Slot shot) {
  const World& world = context.world;
  const Tuning& tuning = world.tuning();
  const Position start = world.shots.position[shot];
  const Vec3 velocity = world.shots.velocity[shot];
  Hit hit{.shooter = world.shots.owner[shot], .shot = shot};
  float soonest = 2;
  const auto test = [&](TargetKind kind, const Bodies& pool, Slot slot, float radius_m) {
    const std::optional<float> when =
        sweep(world.space().offset(start, pool.position[slot]),
              (velocity - pool.velocity[slot]) * kTickSeconds, radius_m + tuning.gun_radius_m);
    if (when && std::tie(*when, kind, slot) < std::tie(soonest, hit.kind, hit.target)) {
      soonest = *when;
      hit.kind = kind;
      hit.target = slot;
    }
  };

  const Vec3 half_path = velocity * (kTickSeconds / 2);
  const Sphere path{
      world.space().moved(start, half_path),
      length(half_path) + tuning.gun_radius_m + 2 * tuning.world_speed_cap_mps * kTickSeconds};
  context.physics.for_each_near(world, path, [&](Slot slot) {
    test(TargetKind::Asteroid, world.asteroids, slot, world.asteroids.radius_m[slot]);
  });
  if (world.mode().rivals) {
    for (const Slot seat : world.ships.live()) {
      if (seat == hit.shooter || !world.ships.is_flying(seat)) continue;
      test(TargetKind::Ship, world.ships, seat, tuning.ship_radius_m);
    }
  }
  for (const Slot drone : world.drones.live()) {
    test(TargetKind::Drone, world.drones, drone, tuning.drone_radius_m);
  }
  if (hit.target == kNoSlot) return std::nullopt;
  hit.position = world.space().moved(start, velocity * (soonest * kTickSeconds));
  return hit;
}

void award_shooters(World& world, std::span<const Hit> hits, std::uint64_t points) {
  SeatId last = kNoSeat;
  for (const Hit& hit : hits) {
    if (hit.shooter != last) award(world, hit.shooter, points);
    last = hit.shooter;
  }
}

void hit_asteroid(const Context& context, std::span<const Hit> hits) {
  World& world = context.world;
  const Slot slot = hits[0].target;
  for (const Hit& hit : hits) {
    strike_asteroid(world, slot, world.shots.velocity[hit.shot]);
    context.report({.kind = EventKind::AsteroidHit,
                    .seat = hit.shooter,
                    .position = hit.position,
                    .size = world.asteroids.heat[slot]});
  }
  if (world.asteroids.heat[slot] < 1 || world.asteroids.colour[slot] == AsteroidKind::Iron) return;
  award_shooters(world, hits, world.tuning().score_asteroid * (world.asteroids.rank[slot] + 1));
  burst_asteroid(context, slot, hits[0].shooter);
}

void hit_ship(const Context& context, std::span<const Hit> hits) {
  for (const Hit& hit : hits) {
    const float damage = damage_ship(context.world, hit.target, context.world.tuning().gun_damage);
    context.report({.kind = EventKind::ShipHit,
                    .seat = hit.shooter,
                    .victim = static_cast<SeatId>(hit.target),
                    .position = hit.position,
                    .size = damage});
  }
}

void hit_drone(const Context& context, std::span<const Hit> hits) {
  World& world = context.world;
  award_shooters(world, hits, world.tuning().score_drone);
  context.report({.kind = EventKind::DroneShot,
                  .seat = hits[0].shooter,
                  .position = world.drones.position[hits[0].target],
                  .size = world.tuning().drone_radius_m});
  world.drones.free(hits[0].target);
}

}  // namespace

void find_hits(const Context& context) {
  BoundedList<Hit>& hits = context.buffers.hits;
  hits.clear();
  for (const Slot shot : context.world.shots.live()) {
    if (const std::optional<Hit> hit = first_hit(context, shot)) hits.push(*hit);
  }
  std::sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) {
    return std::tie(a.kind, a.target, a.shooter, a.shot) <
           std::tie(b.kind, b.target, b.shooter, b.shot);
  });
}

void apply_hits(const Context& context) {
  std::span<const Hit> rest = context.buffers.hits.span();
  while (!rest.empty()) {
    const Hit& first = rest[0];
    const std::span<const Hit> hits(rest.begin(),
                                    std::find_if(rest.begin(), rest.end(), [&](const Hit& hit) {
                                      return hit.kind != first.kind || hit.target != first.target;
                                    }));
    if (first.kind == TargetKind::Asteroid) hit_asteroid(context, hits);
    if (first.kind == TargetKind::Ship) hit_ship(context, hits);
    if (first.kind == TargetKind::Drone) hit_drone(context, hits);
    for (const Hit& hit : hits) context.world.shots.free(hit.shot);
    rest = rest.subspan(hits.size());
  }
}

}  // namespace kirkwood::sim
