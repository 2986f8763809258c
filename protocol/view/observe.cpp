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

void observe(const sim::World& world, const sim::Physics& physics, sim::Position eye, float range_m,
             View& view) {
  range_m = std::min(range_m, world.tuning().world_view_range_m);
  view.tick = world.tick();
  view.mode = world.rules.mode;
  view.tuning = world.tuning();
  view.space = world.space();
  view.match = match_status(world);
  view.setup = setup_of(world);
  std::copy_n(world.ships.team.data(), world.ships.capacity(), view.teams.begin());
  const auto fill = [&](sim::PoolId id, auto& list, const auto& bodies) {
    const auto look_at = [&](sim::Slot slot) {
      if (world.space().within(eye, bodies.position[slot], range_m) ||
          is_landmark(world, id, slot)) {
        list.push(view_of(world, bodies, slot));
      }
    };
    list.clear();
    if (id == sim::PoolId::Asteroids) return physics.for_each_near(world, {eye, range_m}, look_at);
    for (const sim::Slot slot : bodies.live()) look_at(slot);
  };
  sim::for_each_pool(fill, view, world);
  view.ships.remove_if([&](const ShipView& ship) { return !world.ships.is_flying(ship.seat); });
}

}  // namespace kirkwood::protocol
