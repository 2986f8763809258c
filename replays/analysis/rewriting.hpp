#pragma once

// New replays made from old ones.

#include "replays/analysis/chains.hpp"
#include "replays/analysis/rounds.hpp"
#include "replays/offline_recording.hpp"

namespace kirkwood::replays {

/// Writes parts that follow one another without a gap as one replay, and verifies them on the way.
/// A fault's message names its part.
std::optional<RecordingFailure> join_parts(std::span<const Part> parts,
                                           const std::filesystem::path& output);

struct Scoreboard {
  sim::Tick tick = 0;
  std::vector<PlayerSummary> players;
};

struct Rerecording {
  std::uint64_t final_hash = 0;
  sim::Tick last_tick = 0;
  /// None also under other rules, whose hashes all differ.
  std::optional<sim::Tick> first_divergent_tick;
  bool is_same_match = false;  ///< Every hash was the recorded one.
  /// At the file's last keyframe, which holds the recorded state whatever this build does.
  Scoreboard before;
  Scoreboard after;
  std::vector<Round> rounds;  ///< The finished ones of the new replay, up to kMaxComparedRounds.
  std::optional<Fault> cut_short;  ///< If the file is incomplete.
};

constexpr std::size_t kMaxComparedRounds = 1000;

/// Plays the commands and inputs of a reader that has just been opened on this build, under
/// `rules`, and records that. These must be the file's own unless it starts at tick 0.
sim::Result<Rerecording, RecordingFailure> rerecord(Reader& reader, const sim::Rules& rules,
                                                    const std::filesystem::path& output);

}  // namespace kirkwood::replays
