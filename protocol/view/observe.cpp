#include "protocol/view/observe.hpp"

#include <numbers>

#include "protocol/view/bodies.hpp"
#include "sim/play/match.hpp"
#include "sim/play/objectives.hpp"

namespace kirkwood::protocol {
namespace {

/// The most asteroids that a sphere can hold at the start, wherever it is.
double most_within(const sim::Level& level, double radius_m) {
  const sim::Vec3 size = level.tuning.world_size_m;
  const double share =
      4 * std::numbers::pi / 3 * radius_m * radius_m * radius_m / size.x / size.y / size.z;
  double most = 0;
  for (const sim::AsteroidGroup& group : level.groups) {
    most += group.count * std::min(1.0, share / group.extent.x / group.extent.y / group.extent.z);
  }
  return most;
}

[[gnu::flatten]] void look_at(const sim::World& world, sim::PoolId id, const auto& bodies,
                              sim::Slot slot, const sim::Sphere& sight, auto& list) {
  if (id == sim::PoolId::Ships && !world.ships.is_flying(slot)) return;
  if (world.space().within(sight.center, bodies.position[slot], sight.radius_m) ||
      is_landmark(world, id, slot))
    list.push_made_by([&] { return view_of(world, bodies, slot); });
}

void list_all(const sim::World& world, sim::PoolId id, const auto& bodies, const sim::Sphere& sight,
              auto& list) {
  list.clear();
  for (const sim::Slot slot : bodies.live()) look_at(world, id, bodies, slot, sight, list);
}

}  // namespace

float sight_range_m(const sim::Level& level) {
  constexpr double kMostInSight = 5000;
  float range_m = level.tuning.world_view_range_m;
  while (most_within(level, range_m) > kMostInSight) range_m *= 0.98F;
  return range_m;
}

Player player_at(const sim::World& world, sim::Slot seat) {
  const sim::Ships& ships = world.ships;
  if (!ships.is_live(seat)) return {};
  return {.present = true,
          .bot = ships.bot[seat] != 0,
          .away = ships.away[seat] != 0,
          .name = ships.player_name[seat],
          .score = {ships.score[seat], ships.kills[seat], ships.deaths[seat], ships.lives[seat],
                    ships.status[seat]},
          .team = ships.team[seat],
          .ready = ships.ready[seat] != 0,
          .tally = shows_results(world.match.phase())
                       ? Tally{ships.asteroid_points[seat], ships.enemy_points[seat],
                               ships.rival_points[seat], ships.time_points[seat],
                               ships.shots_fired[seat], ships.shots_hit[seat]}
                       : Tally{}};
}

MatchStatus match_status(const sim::World& world) {
  const sim::Match& match = world.match;
  const sim::Goal goal = world.mode().goal;
  const bool endless = goal == sim::Goal::None || match.phase() == sim::Phase::WarmUp;
  MatchStatus status{.phase = match.phase(),
                     .phase_ends = endless ? 0 : world.tick() + match.phase_ticks(),
                     .done = match.bursts(),
                     .winner = match.winner(),
                     .blue_score = match.blue_score(),
                     .orange_score = match.orange_score(),
                     .winning_team = match.winning_team()};
  if (goal == sim::Goal::TopScore) status.goal = world.rules.score_limit(world.level());
  if (goal == sim::Goal::Objective) {
    const sim::Progress progress = sim::progress_of(world);
    status.done = progress.done;
    status.goal = progress.goal;
  }
  if (shows_results(match.phase())) {
    status.results = {match.play_ticks(), sim::par_ticks(world.level()), match.ships_lost(),
                      match.medal(), sim::next_level(world)};
  }
  return status;
}

Setup setup_of(const sim::World& world) {
  return {world.rules.options.difficulty, world.rules.has_teams(),
          static_cast<std::uint8_t>(world.rules.levels.size()), world.match.level()};
}

void observe_match(const sim::World& world, View& view) {
  view.tick = world.tick();
  view.mode = world.rules.mode;
  view.tuning = world.tuning();
  view.space = world.space();
  view.match = match_status(world);
  view.setup = setup_of(world);
  std::copy_n(world.ships.team.data(), world.ships.capacity(), view.teams.begin());
}

void observe_bodies(const sim::World& world, const sim::Physics& physics, sim::Sphere sight,
                    View& view) {
  sight.radius_m = std::min(sight.radius_m, world.tuning().world_view_range_m);
  const auto fill = [&](sim::PoolId id, auto& list, const auto& bodies) {
    if (id != sim::PoolId::Asteroids) return list_all(world, id, bodies, sight, list);
    list.clear();
    physics.for_each_near(world, sight,
                          [&](sim::Slot slot) { look_at(world, id, bodies, slot, sight, list); });
  };
  sim::for_each_pool(fill, view, world);
}

void observe_craft(const sim::World& world, sim::Sphere sight, sim::Slot asteroid, View& view) {
  using enum sim::PoolId;
  sight.radius_m = std::min(sight.radius_m, world.tuning().world_view_range_m);
  sim::for_each_pool([](sim::PoolId /*id*/, auto& list) { list.clear(); }, view);
  list_all(world, Ships, world.ships, sight, view.ships);
  list_all(world, Drones, world.drones, sight, view.drones);
  list_all(world, Actors, world.actors, sight, view.actors);
  if (world.asteroids.is_live(asteroid))
    look_at(world, Asteroids, world.asteroids, asteroid, sight, view.asteroids);
}

void observe(const sim::World& world, const sim::Physics& physics, sim::Position eye, float range_m,
             View& view) {
  observe_match(world, view);
  observe_bodies(world, physics, {eye, range_m}, view);
}

}  // namespace kirkwood::protocol
