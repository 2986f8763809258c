#include "replays/analysis/rounds.hpp"

#include <algorithm>
#include <utility>

#include "sim/play/match.hpp"

namespace kirkwood::replays {

bool is_start_of_round(const sim::World& world) {
  return world.match.phase() == sim::Phase::Countdown &&
         world.match.phase_ticks() == sim::to_ticks(world.tuning().match_countdown_s);
}

bool is_in_round(const sim::World& world) {
  return !sim::shows_results(world.match.phase()) && world.match.phase() != sim::Phase::WarmUp;
}

RoundCounter::RoundCounter(const Rerun& rerun, std::function<void(const Round&)> on_round)
    : rerun_(rerun),
      on_round_(std::move(on_round)),
      seats_(rerun.world().ships.capacity()),
      shot_generations_(rerun.world().shots.capacity()) {}

void RoundCounter::note_departures() {
  for (const sim::Event& event : rerun_.events()) {
    if (event.kind != sim::EventKind::PlayerLeft) continue;
    std::optional<RoundPlayer> player = std::exchange(seats_[event.seat], std::nullopt);
    if (!player || !round_) continue;
    player->left_at_tick = rerun_.world().tick();
    add_stay(round_->players, std::move(*player));
  }
}

void RoundCounter::note_players() {
  const sim::World& world = rerun_.world();
  const sim::Ships& ships = world.ships;
  const std::optional<sim::TickInput>& input = rerun_.input();
  const bool may_have_changed = !input || !input->commands.empty();
  for (const sim::Slot seat : ships.live()) {
    std::optional<RoundPlayer>& place = seats_[seat];
    if (place) place->seated_ticks += world.tick() - noted_tick_;
    if (!place) place = RoundPlayer{player_in(world, seat)};
    if (may_have_changed) static_cast<PlayerSummary&>(*place) = player_in(world, seat);
    place->score = ships.score[seat];
    place->kills = ships.kills[seat];
    place->deaths = ships.deaths[seat];
    place->team = ships.team[seat];
    if (!world.rules.has(sim::Feature::Tallies)) continue;
    place->shots = ships.shots_fired[seat];
    place->hits = ships.shots_hit[seat];
  }
}

// For rules without tallies. A slot's generation rises as a shot takes it, and again as it leaves.
void RoundCounter::count_shots() {
  const sim::Shots& shots = rerun_.world().shots;
  const auto risen_by = [&](sim::Slot slot) {
    return static_cast<std::uint16_t>(shots.generations()[slot] - shot_generations_[slot]);
  };
  if (rerun_.input()) {
    for (const sim::Slot slot : shots.live()) {
      if (std::optional<RoundPlayer>& owner = seats_[shots.owner[slot]];
          owner && risen_by(slot) > 0)
        ++owner->shots;
    }
    for (const sim::Hit& hit : rerun_.hits()) {
      std::optional<RoundPlayer>& shooter = seats_[hit.shooter];
      if (!shooter) continue;
      ++shooter->hits;
      shooter->shots += risen_by(hit.shot) > 1 ? 1 : 0;  // It hit in the step that fired it.
    }
  }
  std::copy_n(shots.generations(), shots.extent(), shot_generations_.begin());
}

void RoundCounter::note_progress(Round& round) {
  const sim::World& world = rerun_.world();
  const sim::Match& match = world.match;
  round.last_tick = world.tick();
  if (world.rules.has(sim::Feature::Medals)) {
    round.play_ticks = match.play_ticks();
  } else if (was_in_play_ && rerun_.input() && sim::clock_runs(world.ships)) {
    ++round.play_ticks;
  }
  round.medal = match.medal();
  if (world.rules.has_teams()) round.team_scores = {match.blue_score(), match.orange_score()};
}

void RoundCounter::note_state() {
  const sim::World& world = rerun_.world();
  const sim::Match& match = world.match;
  note_departures();
  if (!round_ && is_in_round(world)) {
    // The simulation counts a warm-up as the first round.
    const bool warmed_up = world.rules.options.warm_up && world.mode().goal != sim::Goal::None;
    round_ = Round{match.round() - (warmed_up ? 1 : 0), world.level().name, world.tick()};
    round_->has_start = is_start_of_round(world);
    std::ranges::fill(seats_, std::nullopt);
  }
  note_players();
  if (!world.rules.has(sim::Feature::Tallies)) count_shots();
  if (round_) note_progress(*round_);
  noted_tick_ = world.tick();
  was_in_play_ = world.in_play();
  if (!round_ || !sim::shows_results(match.phase())) return;
  round_->outcome = match.phase();
  round_->winning_team = match.winning_team();
  if (match.winner() != sim::kNoSeat) {
    round_->winner_seat = match.winner();
    round_->winner = rerun_.name_at(match.winner());
  }
  finish();
}

void RoundCounter::finish() {
  if (!round_) return;
  for (const std::optional<RoundPlayer>& player : seats_) {
    if (player) add_stay(round_->players, *player);
  }
  on_round_(*round_);
  round_.reset();
}

}  // namespace kirkwood::replays
