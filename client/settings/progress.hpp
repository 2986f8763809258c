#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "client/settings/user_files.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::client {

struct SeatProgress {
  std::uint32_t score = 0;
  std::uint8_t lives = 0;  ///< 0 takes the level's, as in a join command.
  bool operator==(const SeatProgress&) const = default;
};

/// The best of each kind that a level has been cleared with. They need not be from one game.
struct LevelRecord {
  std::uint32_t time_ticks = 0;  ///< 0 until it has been cleared.
  std::uint32_t score = 0;       ///< Earned in the level, by all at this screen together.
  sim::Medal medal = sim::Medal::None;

  /// Keeps whatever is better in `other`.
  void improve(const LevelRecord& other);
  bool operator==(const LevelRecord&) const = default;
};

/// How far the campaign has come on one difficulty. Levels count from 1.
struct Progress {
  static constexpr std::uint32_t kMaxLevel = 255;

  std::uint32_t unlocked = 1;    ///< The highest level that may be chosen.
  std::uint32_t last_level = 1;  ///< The one most recently started: where "continue" leads.
  /// For each level, what the local seats (at most 4) had when it was last started.
  std::map<std::uint32_t, std::vector<SeatProgress>> starts;
  std::map<std::uint32_t, LevelRecord> records;

  /// Unlocks `level`, and notes what the seats bring to it.
  void begin_level(std::uint32_t level, std::vector<SeatProgress> seats);
  /// What a local seat starts `level` with: zeros if nothing is saved for it.
  SeatProgress start_of(std::uint32_t level, std::size_t seat) const;
  bool operator==(const Progress&) const = default;
};

/// These two treat missing, broken and newer files as `load_settings` and `save_settings` do.
Loaded<Progress> load_progress(const std::filesystem::path& file);
/// Should two games share the file, a level that it has unlocked stays so, the better record stays,
/// and of the rest only what differs from `before` replaces what it holds.
SaveError save_progress(const std::filesystem::path& file, const Progress& progress,
                        const std::optional<Progress>& before = {});

}  // namespace kirkwood::client
