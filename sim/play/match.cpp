#include "sim/play/match.hpp"

#include "sim/play/objectives.hpp"
#include "sim/play/scaling.hpp"
#include "sim/play/scores.hpp"
#include "sim/play/seats.hpp"
#include "sim/play/spawning.hpp"

namespace kirkwood::sim {
namespace {

template <class Predicate>
bool any_seat(const Ships& ships, Predicate holds) {
  for (const Slot seat : ships.live()) {
    if (holds(seat)) return true;
  }
  return false;
}

void enter(World& world, Phase phase, float seconds) {
  world.match.phase() = phase;
  world.match.phase_ticks() = to_ticks(seconds);
}

void show_results(const Context& context, Phase phase, EventKind announcement) {
  World& world = context.world;
  enter(world, phase, world.tuning().match_results_s);
  // So that the scores are final, and nothing is left to attack.
  world.shots.free_all();
  world.drones.free_all();
  world.bolts.free_all();
  world.missiles.free_all();
  for (const Slot actor : world.actors.live()) {
    world.actors.attack[actor] = Attack::Seeking;
    if (!is_landmark(world.actors.kind[actor])) world.actors.free(actor);
  }
  context.report({.kind = announcement,
                  .seat = world.match.winner(),
                  .detail = static_cast<std::uint8_t>(world.match.winning_team())});
}

Medal medal_earned(const World& world) {
  const int in_time = world.match.play_ticks() <= par_ticks(world.level()) ? 1 : 0;
  const int unscathed = world.match.ships_lost() == 0 ? 1 : 0;
  return static_cast<Medal>(static_cast<int>(Medal::Bronze) + in_time + unscathed);
}

void clear_level(const Context& context) {
  World& world = context.world;
  Ships& ships = world.ships;
  const Tuning& tuning = world.tuning();
  const std::uint64_t seconds_left = world.match.phase_ticks() / kTicksPerSecond;
  for (const Slot seat : ships.live()) {
    award(world, seat, &Ships::time_points, seconds_left * tuning.score_second_left);
    ships.lives[seat] =
        std::clamp<Count>(ships.lives[seat] + tuning.campaign_bonus_lives, 1, kMaxLives);
  }
  if (world.rules.has(Feature::Medals)) world.match.medal() = medal_earned(world);
  if (world.match.level() + 1U == world.rules.levels.size()) {
    return show_results(context, Phase::Victory, EventKind::Victory);
  }
  show_results(context, Phase::LevelCleared, EventKind::LevelCleared);
}

void judge_objective(const Context& context) {
  World& world = context.world;
  const Ships& ships = world.ships;
  const auto [done, goal] = progress_of(world);
  if (done >= goal && !objective_lost(world)) return clear_level(context);
  const bool survivor =
      any_seat(ships, [&](Slot seat) { return ships.status[seat] != ShipStatus::Out; });
  if (!survivor || world.match.phase_ticks() == 0 || objective_lost(world)) {
    show_results(context, Phase::GameOver, EventKind::GameOver);
  }
}

struct Leader {
  SeatId seat = kNoSeat;  ///< None if the best score is shared.
  std::uint32_t score = 0;
};

/// Among the players of `team`, which is none in a match without teams.
Leader leader_of(const Ships& ships, Team team) {
  Leader leader;
  for (const Slot seat : ships.live()) {
    const std::uint32_t score = ships.score[seat];
    if (ships.team[seat] != team || score < leader.score) continue;
    leader = {score > leader.score ? static_cast<SeatId>(seat) : kNoSeat, score};
  }
  return leader;
}

void judge_top_score(const Context& context) {
  World& world = context.world;
  Match& match = world.match;
  const std::uint32_t best = world.rules.has_teams()
                                 ? std::max(match.blue_score(), match.orange_score())
                                 : leader_of(world.ships, Team::None).score;
  if (best < world.rules.score_limit(world.level()) && match.phase_ticks() > 0) return;
  if (match.blue_score() != match.orange_score()) {
    match.winning_team() = best == match.blue_score() ? Team::Blue : Team::Orange;
  }
  match.winner() = leader_of(world.ships, match.winning_team()).seat;
  show_results(context, Phase::RoundOver, EventKind::RoundOver);
}

/// Ends play if the goal has been reached or missed.
void judge(const Context& context) {
  switch (context.world.mode().goal) {
    case Goal::None:
      return;
    case Goal::Objective:
      return judge_objective(context);
    case Goal::TopScore:
      return judge_top_score(context);
  }
}

std::uint32_t time_limit_ticks(const World& world) {
  switch (world.mode().goal) {
    case Goal::None:
      break;
    case Goal::Objective:
      return objective_time_limit_ticks(world.level());
    case Goal::TopScore:
      if (world.rules.options.time_limit_s > 0)
        return world.rules.options.time_limit_s * kTicksPerSecond;
      return to_ticks(world.tuning().versus_time_limit_s);
  }
  return 0;
}

/// The warm-up has no clock until it is told to end.
void warm_up(const Context& context) {
  World& world = context.world;
  const Ships& ships = world.ships;
  if (world.match.phase_ticks() > 0) {
    if (--world.match.phase_ticks() == 0) begin_level(context, next_level(world));
    return;
  }
  const auto holds_up = [&](Slot seat) {
    return ships.bot[seat] == 0 && ships.away[seat] == 0 && ships.ready[seat] == 0;
  };
  if (!any_seat(ships, holds_up)) end_warm_up(world);
}

void start_over(const Context& context) {
  begin_level(context, next_level(context.world));
  Ships& ships = context.world.ships;
  for (const Slot seat : ships.live()) {
    ships.score[seat] = 0;
    ships.kills[seat] = 0;
    ships.deaths[seat] = 0;
    ships.lives[seat] = context.world.tuning().campaign_lives;
  }
}

}  // namespace

bool clock_runs(const Ships& ships) {
  const bool people = any_seat(ships, [&](Slot seat) { return ships.bot[seat] == 0; });
  return any_seat(
      ships, [&](Slot seat) { return ships.away[seat] == 0 && !(people && ships.bot[seat] != 0); });
}

void begin_level(const Context& context, std::uint8_t level) {
  World& world = context.world;
  Match& match = world.match;
  for_each_pool(
      [](PoolId id, Pool& pool) {
        if (id != PoolId::Ships) pool.free_all();
      },
      world);
  for (const Slot seat : world.ships.live()) {
    world.ships.status[seat] = ShipStatus::Waiting;
    world.ships.respawn_ticks[seat] = 0;
    world.ships.failed_spawns[seat] = 0;
    world.ships.ready[seat] = 0;
  }
  clear_tallies(world);
  balance_teams(world);
  match.level() = level;
  ++match.round();
  match.bursts() = 0;
  match.winner() = kNoSeat;
  match.refill_ticks() = 0;
  match.launch_ticks() = to_ticks(world.tuning().drone_interval_s);
  match.raider_launch_ticks() = 0;
  match.play_ticks() = match.ships_lost() = match.cleared() = match.wave_ticks() = 0;
  match.medal() = Medal::None;
  match.winning_team() = Team::None;
  match.next_level() = kNoLevel;
  rescale_for_players(world);
  if (world.mode().goal == Goal::None) {
    enter(world, Phase::Playing, 0);
  } else if (world.rules.options.warm_up && match.round() == 1) {
    enter(world, Phase::WarmUp, 0);
  } else {
    enter(world, Phase::Countdown, world.tuning().match_countdown_s);
  }
  set_up_objective(world);
  scatter_asteroids(context);
}

std::uint8_t next_level(const World& world) {
  const Match& match = world.match;
  const std::size_t levels = world.rules.levels.size();
  if (match.next_level() < levels) return match.next_level();
  const bool goes_on = match.phase() == Phase::LevelCleared ||
                       (world.rules.has(Feature::ArenaRotation) &&
                        world.mode().goal == Goal::TopScore && match.phase() != Phase::WarmUp);
  return goes_on ? (match.level() + 1U) % levels : 0;
}

std::uint32_t par_ticks(const Level& level) {
  const float par_s = level.tuning.campaign_par_s;
  return par_s > 0 ? to_ticks(par_s) : objective_time_limit_ticks(level) / 2;
}

void end_warm_up(World& world) {
  constexpr std::uint32_t kLastTicks = kTicksPerSecond / 2;
  if (world.match.phase() == Phase::WarmUp && world.match.phase_ticks() == 0)
    world.match.phase_ticks() = kLastTicks;
}

bool next_step_may_begin_level(const World& world) {
  if (world.match.phase() == Phase::WarmUp) return world.match.phase_ticks() == 1;
  return world.mode().goal != Goal::None && shows_results(world.match.phase()) &&
         world.match.phase_ticks() <= 1;
}

void advance_match(const Context& context) {
  World& world = context.world;
  Match& match = world.match;
  if (world.mode().goal == Goal::None) return;
  if (!clock_runs(world.ships)) return;
  if (match.phase() == Phase::WarmUp) return warm_up(context);
  if (!shows_results(match.phase())) rescale_for_players(world);
  count_down(match.phase_ticks());
  if (world.in_play() && world.rules.has(Feature::Medals)) ++match.play_ticks();
  if (world.in_play()) return judge(context);
  if (match.phase_ticks() > 0) return;

  if (match.phase() == Phase::Countdown) {
    match.phase() = Phase::Playing;
    match.phase_ticks() = time_limit_ticks(world);
    context.report({.kind = EventKind::PlayStarted});
  } else if (match.phase() == Phase::LevelCleared &&
             match.level() + 1U < world.rules.levels.size()) {
    begin_level(context, match.level() + 1);
  } else {
    start_over(context);
  }
}

}  // namespace kirkwood::sim
