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

  void add_counts_of(const RoundPlayer& earlier) {
    PlayerSummary::add_counts_of(earlier);
    shots += earlier.shots;
    hits += earlier.hits;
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
};

/// Follows a rerun from its first state, and hands over each round as it ends.
class RoundCounter {
 public:
  RoundCounter(const Rerun& rerun, std::function<void(const Round&)> on_round);

  /// After each `Rerun::next`.
  void note_state();
  /// Hands over a round that the file leaves unfinished.
  void finish();

 private:
  void note_departures();
  void count_shots();
  void note_players();

  const Rerun& rerun_;
  const std::function<void(const Round&)> on_round_;
  std::optional<Round> round_;
  std::vector<std::optional<RoundPlayer>> seats_;
  std::vector<std::uint16_t> shot_generations_;  ///< Before the step.
};

}  // namespace kirkwood::replays
