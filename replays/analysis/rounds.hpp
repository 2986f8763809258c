#pragma once

#include <functional>

#include "replays/analysis/rerun.hpp"
#include "replays/summary.hpp"

namespace kirkwood::replays {

/// A player in one round. A campaign's score, kills and deaths run on from level to level.
struct RoundPlayer : PlayerSummary {
  sim::Team team = sim::Team::None;
  std::uint32_t shots = 0;
  std::uint32_t hits = 0;
  sim::Tick seated_ticks = 0;

  void add_counts_of(const RoundPlayer& earlier) {
    PlayerSummary::add_counts_of(earlier);
    shots += earlier.shots;
    hits += earlier.hits;
    seated_ticks += earlier.seated_ticks;
  }
};

/// A round or a level, from its countdown to its result, or as much of that as the file holds.
struct Round {
  std::uint32_t number = 0;
  std::string level_name;
  sim::Tick first_tick = 0;
  sim::Tick last_tick = 0;
  std::optional<sim::Phase> outcome;  ///< None unless it was finished.
  std::optional<sim::SeatId> winner_seat;
  std::string winner;
  sim::Team winning_team = sim::Team::None;
  /// The first kMaxDepartedPlayers who left for good, in that order, then those there at its end.
  std::vector<RoundPlayer> players;
  bool has_start = false;        ///< It was seen from the start of its countdown.
  std::uint32_t play_ticks = 0;  ///< On the level's clock, which stops while everyone is away.
  sim::Medal medal = sim::Medal::None;
  /// Blue's and orange's, in a match with teams.
  std::optional<std::array<std::uint32_t, 2>> team_scores;
};

/// Whether a round's countdown is at its start.
bool is_start_of_round(const sim::World& world);
/// Whether a round is in its countdown or in play.
bool is_in_round(const sim::World& world);

/// Follows a rerun from its first state, and hands over each round as it ends.
class RoundCounter {
 public:
  RoundCounter(const Rerun& rerun, std::function<void(const Round&)> on_round);

  /// After each `Rerun::next`, and after a `jump` over steps in which no seat changed hands.
  void note_state();
  /// Hands over a round that the file leaves unfinished.
  void finish();
  bool has_round() const { return round_.has_value(); }

 private:
  void note_departures();
  void count_shots();
  void note_players();
  void note_progress(Round& round);

  const Rerun& rerun_;
  const std::function<void(const Round&)> on_round_;
  std::optional<Round> round_;
  sim::Tick noted_tick_ = 0;
  bool was_in_play_ = false;
  std::vector<std::optional<RoundPlayer>> seats_;
  std::vector<std::uint16_t> shot_generations_;  ///< Before the step.
};

}  // namespace kirkwood::replays
