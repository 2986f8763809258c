#pragma once

#include "replays/analysis/rounds.hpp"

namespace kirkwood::replays {

/// Where a stretch of a match lies in its recording.
struct ReplaySpan {
  std::vector<std::string> files;  ///< Parts that follow one another.
  KeyframePlace start;             ///< In the first, at or before the stretch.
  bool operator==(const ReplaySpan&) const = default;
};

/// A round, with all that its replay says about it.
struct RoundResult {
  Round round;
  /// From its last state and, if it is signed, its time. So it is the same in every file that holds
  /// its end, other than an unsigned copy of a signed one.
  std::uint64_t id = 0;
  std::uint64_t last_hash = 0;  ///< Of that state, which even such a copy shares.
  std::string room;
  Privacy privacy;  ///< The most private that the room was during it.
  sim::Mode mode = sim::Mode::Versus;
  sim::Difficulty difficulty = sim::Difficulty::Normal;
  sim::RulesVersion rules_version = sim::kRulesVersion;
  std::uint64_t seed = 0;
  bool has_stock_rules = false;
  sim::Count stock_level = 0;          ///< Its level's number, if that is one of a release's.
  bool is_daily = false;               ///< An attempt at the daily challenge of that seed.
  std::optional<PublicKey> signed_by;  ///< Of all of it.
  // As in `Provenance::started`.
  std::optional<Moment> started;
  std::optional<Moment> ended;
  ReplaySpan span;
  bool is_struck = false;  ///< The operator has taken it out of standings and records.

  bool is_whole() const { return round.has_start && round.outcome; }
  bool is_cleared() const {
    return round.outcome == sim::Phase::LevelCleared || round.outcome == sim::Phase::Victory;
  }
};

}  // namespace kirkwood::replays
