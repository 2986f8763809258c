#include "sim/play/shots.hpp"

#include <algorithm>
#include <tuple>

#include "sim/play/actors.hpp"
#include "sim/play/bursts.hpp"
#include "sim/play/drones.hpp"
#include "sim/play/flight_path.hpp"
#include "sim/play/scores.hpp"
#include "sim/play/ships.hpp"

namespace kirkwood::sim {
namespace {

std::optional<Hit> first_hit(const Context& context, Slot shot) {
  const World& world = context.world;
  const SeatId owner = world.shots.owner[shot];
  FlightPath path(context, world.shots, shot, world.tuning().gun_radius_m);
  path.test_for_player(owner);
  for (const Slot missile : world.missiles.live()) {
    if (!world.are_rivals(owner, world.missiles.owner[missile])) continue;
    path.test(TargetKind::Missile, world.missiles, missile, world.tuning().missile_radius_m);
  }
  return path.first_hit();
}

void award_shooters(World& world, std::span<const Hit> hits, TallyColumn column,
                    std::uint64_t points) {
  SeatId last = kNoSeat;
  for (const Hit& hit : hits) {
    if (hit.shooter != last) award(world, hit.shooter, column, points);
    last = hit.shooter;
  }
}

void hit_asteroid(const Context& context, std::span<const Hit> hits) {
  World& world = context.world;
  const Slot slot = hits[0].target;
  for (const Hit& hit : hits) {
    strike_asteroid(world, slot, world.shots.velocity[hit.shot] - world.asteroids.velocity[slot],
                    {hit.shooter, world.tuning().gun_push_newton_s, 1});
    context.report({.kind = EventKind::AsteroidHit,
                    .seat = hit.shooter,
                    .position = hit.position,
                    .size = world.asteroids.heat[slot]});
  }
  if (!is_ready_to_burst(world, slot)) return;
  award_shooters(world, hits, &Ships::asteroid_points, burst_score(world, slot));
  burst_asteroid(context, slot, hits[0].shooter);
}

/// All the hits on one target. A missile's blast may have destroyed that already.
void hit_target(const Context& context, std::span<const Hit> hits) {
  World& world = context.world;
  const Tuning& tuning = world.tuning();
  const Slot target = hits[0].target;
  switch (hits[0].kind) {
    case TargetKind::Asteroid:
      return hit_asteroid(context, hits);
    case TargetKind::Ship:
      for (const Hit& hit : hits)
        hit_ship(context, target, tuning.gun_damage, hit.shooter, Cause::Other, hit.position);
      return;
    case TargetKind::Drone:
      if (!world.drones.is_live(target)) return;
      award_shooters(world, hits, &Ships::enemy_points, tuning.score_drone);
      return destroy_drone(context, target, hits[0].shooter);
    case TargetKind::Actor:
      for (const Hit& hit : hits)
        damage_actor(context, target, tuning.gun_damage, hit.shooter, hit.position);
      return;
    case TargetKind::Missile:
      if (!world.missiles.is_live(target)) return;
      context.report({.kind = EventKind::MissileShot,
                      .seat = hits[0].shooter,
                      .position = world.missiles.position[target],
                      .size = tuning.missile_radius_m});
      return world.missiles.free(target);
  }
}

}  // namespace

[[gnu::flatten]] void find_hits(const Context& context) {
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
    World& world = context.world;
    const bool wasted =
        first.kind == TargetKind::Actor && !is_enemy(world.actors.kind[first.target]);
    hit_target(context, hits);
    for (const Hit& hit : hits) {
      add_to_tally(world, hit.shooter, &Ships::shots_hit, wasted ? 0 : 1);
      world.shots.free(hit.shot);
    }
    rest = rest.subspan(hits.size());
  }
}

}  // namespace kirkwood::sim
