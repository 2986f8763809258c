#include "sim/play/match.hpp"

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

/// Bots keep the clock going only in a match without people.
bool clock_runs(const Ships& ships) {
  const bool people = any_seat(ships, [&](Slot seat) { return ships.bot[seat] == 0; });
  return any_seat(
      ships, [&](Slot seat) { return ships.away[seat] == 0 && !(people && ships.bot[seat] != 0); });
}

void enter(World& world, Phase phase, float seconds) {
  world.match.phase() = phase;
  world.match.phase_ticks() = to_ticks(seconds);
}

void show_results(const Context& context, Phase phase, EventKind announcement) {
  World& world = context.world;
  enter(world, phase, world.tuning().match_results_s);
  world.shots.free_all();  // so that the scores are final
  world.drones.free_all();
  context.report({.kind = announcement, .seat = world.match.winner()});
}

void judge_quota(const Context& context) {
  World& world = context.world;
  Ships& ships = world.ships;
  const Tuning& tuning = world.tuning();
  if (world.match.bursts() >= tuning.campaign_quota) {
    const std::uint64_t seconds_left = world.match.phase_ticks() / kTicksPerSecond;
    for (const Slot seat : ships.live()) {
      award(world, seat, seconds_left * tuning.score_second_left);
      ships.lives[seat] =
          std::clamp<Count>(ships.lives[seat] + tuning.campaign_bonus_lives, 1, kMaxLives);
    }
    if (world.match.level() + 1U == world.rules.levels.size()) {
      return show_results(context, Phase::Victory, EventKind::Victory);
    }
    return show_results(context, Phase::LevelCleared, EventKind::LevelCleared);
  }
  const bool survivor =
      any_seat(ships, [&](Slot seat) { return ships.status[seat] != ShipStatus::Out; });
  if (!survivor || world.match.phase_ticks() == 0) {
    show_results(context, Phase::GameOver, EventKind::GameOver);
  }
}

void judge_top_score(const Context& context) {
  World& world = context.world;
  std::uint32_t best = 0;
  SeatId leader = kNoSeat;
  for (const Slot seat : world.ships.live()) {
    const std::uint32_t score = world.ships.score[seat];
    if (score >= best) leader = score > best ? static_cast<SeatId>(seat) : kNoSeat;
    best = std::max(best, score);
  }
  if (best < world.tuning().versus_score_limit && world.match.phase_ticks() > 0) return;
  world.match.winner() = leader;
  show_results(context, Phase::RoundOver, EventKind::RoundOver);
}

/// Ends play if the goal has been reached or missed.
void judge(const Context& context) {
  switch (context.world.mode().goal) {
    case Goal::None:
      return;
    case Goal::Quota:
      return judge_quota(context);
    case Goal::TopScore:
      return judge_top_score(context);
  }
}

float time_limit_s(const World& world) {
  switch (world.mode().goal) {
    case Goal::None:
      break;
    case Goal::Quota:
      return world.tuning().campaign_time_limit_s;
    case Goal::TopScore:
      return world.tuning().versus_time_limit_s;
  }
  return 0;
}

void start_over(const Context& context) {
  begin_level(context, 0);
  Ships& ships = context.world.ships;
  for (const Slot seat : ships.live()) {
    ships.score[seat] = 0;
    ships.kills[seat] = 0;
    ships.deaths[seat] = 0;
    ships.lives[seat] = context.world.tuning().campaign_lives;
  }
}

}  // namespace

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
  }
  match.level() = level;
  ++match.round();
  match.bursts() = 0;
  match.winner() = kNoSeat;
  match.refill_ticks() = 0;
  match.launch_ticks() = to_ticks(world.tuning().drone_interval_s);
  if (world.mode().goal == Goal::None) {
    enter(world, Phase::Playing, 0);
  } else {
    enter(world, Phase::Countdown, world.tuning().match_countdown_s);
  }
  scatter_asteroids(context);
}

bool next_step_may_begin_level(const World& world) {
  return world.mode().goal != Goal::None && shows_results(world.match.phase()) &&
         world.match.phase_ticks() <= 1;
}

void advance_match(const Context& context) {
  World& world = context.world;
  Match& match = world.match;
  if (world.mode().goal == Goal::None) return;
  if (!clock_runs(world.ships)) return;
  count_down(match.phase_ticks());
  if (world.in_play()) return judge(context);
  if (match.phase_ticks() > 0) return;

  if (match.phase() == Phase::Countdown) {
    enter(world, Phase::Playing, time_limit_s(world));
    context.report({.kind = EventKind::PlayStarted});
  } else if (match.phase() == Phase::LevelCleared &&
             match.level() + 1U < world.rules.levels.size()) {
    begin_level(context, match.level() + 1);
  } else {
    start_over(context);
  }
}

}  // namespace kirkwood::sim
