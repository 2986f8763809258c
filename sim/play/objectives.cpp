#include "sim/play/objectives.hpp"

#include <algorithm>

#include "sim/play/actors.hpp"
#include "sim/play/aiming.hpp"
#include "sim/play/boss.hpp"
#include "sim/play/enemies.hpp"
#include "sim/play/match.hpp"
#include "sim/play/scaling.hpp"
#include "sim/play/ships.hpp"
#include "sim/play/spawning.hpp"

namespace kirkwood::sim {
namespace {

constexpr int kPlacesTried = 8;
constexpr float kStationSpinRadps = 0.1F;
constexpr float kTargetSpinRadps = 0.6F;
/// A wave's asteroids start up to this much farther out, so that they do not all land at once.
constexpr float kStagger = 0.25F;

/// To the nearest one. There must be a flying ship.
float distance_squared_to_ship_or_target(const World& world, Position position) {
  const Slot seat = nearest_ship(world, position);
  float least = world.space().distance_squared(position, world.ships.position[seat]);
  for (const Slot actor : world.actors.live()) {
    if (world.actors.kind[actor] != ActorKind::Target) continue;
    least = std::min(least, world.space().distance_squared(position, world.actors.position[actor]));
  }
  return least;
}

/// Of a few clear places, the one farthest from the ships and the other targets.
void place_target(const Context& context) {
  World& world = context.world;
  const Progress progress = progress_of(world);
  const Count present = count_actors(world, ActorKind::Target);
  if (present >= world.tuning().target_at_once || progress.done + present >= progress.goal) return;
  if (nearest_ship(world, kMiddleOfTheWorld) == kNoSlot) return;

  std::optional<Position> best;
  float farthest = 0;
  for (int i = 0; i < kPlacesTried; ++i) {
    const Position position = world.random().position();
    const float distance = distance_squared_to_ship_or_target(world, position);
    if (distance > farthest &&
        clear_of_asteroids(context, {position, world.tuning().target_radius_m})) {
      farthest = distance;
      best = position;
    }
  }
  const Slot target = best ? add_actor(world, ActorKind::Target, *best) : kNoSlot;
  if (target != kNoSlot)
    world.actors.spin.set(target, world.random().unit_vector() * kTargetSpinRadps);
}

void drop_asteroids(const Context& context, const Wave& wave) {
  World& world = context.world;
  const Slot station = find_actor(world, ActorKind::Station);
  const int rank = static_cast<int>(wave.rank);
  const float radius_m = world.tuning().radius_of_rank_m(rank);
  const float speed_mps = std::min(wave.speed_mps, world.tuning().world_speed_cap_mps);
  for (Count left = scaled(world, wave.asteroids); left > 0; --left) {
    const Position goal =
        station != kNoSlot ? world.actors.position[station] : place_of_any_ship(world);
    for (int i = 0; i < kPlacesTried; ++i) {
      const Vec3 way = world.random().unit_vector();
      const float distance_m = wave.distance_m * (1 + kStagger * world.random().fraction());
      const Position start = world.space().moved(goal, way * -distance_m);
      if (!clear_of_asteroids(context, {start, radius_m}) ||
          !clear_of_craft(world, {start, radius_m + world.tuning().ship_clearance_m})) {
        continue;
      }
      if (add_asteroid(world, rank, wave.kind, start, way * speed_mps) == kNoSlot) return;
      context.physics.refresh(world);
      break;
    }
  }
}

/// Whether an enemy is left, or an asteroid is falling on the station.
bool still_threatens(const Context& context, const Wave& wave) {
  const World& world = context.world;
  if (world.drones.count() > 0 || find_actor(world, ActorKind::Raider) != kNoSlot) return true;
  const Slot station = find_actor(world, ActorKind::Station);
  if (wave.asteroids == 0 || station == kNoSlot) return wave.asteroids > 0;
  const Sphere hull = bounds_of(world, station);
  const float range_m = wave.distance_m * (1 + kStagger);
  bool falling = false;
  context.physics.for_each_near(world, {hull.center, range_m}, [&](Slot slot) {
    const Vec3 offset = world.space().offset(world.asteroids.position[slot], hull.center);
    falling = falling || (length(offset) <= range_m &&
                          seconds_to_impact(offset, world.asteroids.velocity[slot],
                                            hull.radius_m + world.asteroids.radius_m[slot]));
  });
  return falling;
}

void run_waves(const Context& context) {
  constexpr std::uint32_t kLookTicks = kTicksPerSecond / 2;
  World& world = context.world;
  Match& match = world.match;
  if (match.cleared() >= world.level().waves.size()) return;
  const Wave& wave = world.level().waves[match.cleared()];
  const std::uint32_t ticks = match.wave_ticks()++;
  if (ticks < to_ticks(wave.pause_s)) return;
  const std::uint32_t age = ticks - to_ticks(wave.pause_s);
  if (age == 0) {
    launch_enemies(world, wave.raiders, wave.drones);
    drop_asteroids(context, wave);
    context.report(
        {.kind = EventKind::WaveStarted, .detail = static_cast<std::uint8_t>(match.cleared() + 1)});
  } else if (age + 1 >= to_ticks(wave.duration_s) ||
             (age % kLookTicks == 0 && !still_threatens(context, wave))) {
    ++match.cleared();
    match.wave_ticks() = 0;
  }
}

}  // namespace

Progress progress_of(const World& world) {
  const Match& match = world.match;
  const Level& level = world.level();
  switch (level.tuning.campaign_objective) {
    case Objective::Burst:
      break;
    case Objective::Hunt:
      return {match.cleared(), match.quota()};
    case Objective::Defend:
    case Objective::Survive:
      return {match.cleared(), static_cast<Count>(level.waves.size())};
    case Objective::Boss:
      return {match.cleared(), static_cast<Count>(level.phases.size())};
  }
  return {match.bursts(),
          world.rules.has(Feature::Scaling) ? match.quota() : level.tuning.campaign_quota};
}

std::uint32_t objective_time_limit_ticks(const Level& level) {
  if (level.waves.empty()) return to_ticks(level.tuning.campaign_time_limit_s);
  // Just enough for the last wave to be outlasted, so that the clock never loses such a level.
  std::uint32_t ticks = 0;
  for (const Wave& wave : level.waves) ticks += to_ticks(wave.pause_s) + to_ticks(wave.duration_s);
  return ticks;
}

bool objective_lost(const World& world) {
  return world.plays(Objective::Defend) && find_actor(world, ActorKind::Station) == kNoSlot;
}

void set_up_objective(World& world) {
  if (world.plays(Objective::Boss)) add_boss(world);
  if (!world.plays(Objective::Defend)) return;
  const Slot station = add_actor(world, ActorKind::Station, kMiddleOfTheWorld);
  world.actors.spin.set(station, kUp * kStationSpinRadps);
}

void skip_stages(World& world, Count stages) {
  world.match.cleared() = stages;
  if (!world.plays(Objective::Boss)) return;
  world.actors.free_all();
  add_boss(world);
}

void run_objective(const Context& context) {
  const World& world = context.world;
  if (world.plays(Objective::Hunt) && !shows_results(world.match.phase())) place_target(context);
  if (world.plays(Objective::Boss)) advance_boss(context);
  if (world.mode().goal == Goal::Objective && world.in_play() && clock_runs(world.ships))
    run_waves(context);
}

}  // namespace kirkwood::sim
