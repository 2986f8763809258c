#pragma once

// What a match is played by: its mode, seed, seats and levels. Rules are fixed when a world is made
// and are stored whole in its replay, so editing a level file never changes an old recording.

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/result.hpp"
#include "sim/rules/modes.hpp"
#include "sim/rules/tuning.hpp"

namespace kirkwood::sim {

constexpr Count kMaxAsteroids = 1'000'000;
constexpr std::size_t kMaxGroups = 32;
constexpr std::size_t kMaxLevels = 64;
constexpr std::size_t kMaxLevelNameBytes = 64;
constexpr std::size_t kMaxBriefingBytes = 240;

struct Level {
  std::string name;
  std::string briefing;  ///< One line that tells players what to expect.
  Count number = 0;      ///< Its place in the built-in campaign, or 0.
  Tuning tuning;
  std::vector<AsteroidGroup> groups;

  Count asteroid_count() const;
  /// What the tuning asks for, or else the count with room for fragments.
  Count asteroid_slots() const;
  /// The radius of the largest asteroid, or of rank 0 if there is none.
  float largest_radius_m() const;
  bool operator==(const Level&) const = default;
};

/// All that a match depends on besides its inputs.
struct Rules {
  RulesVersion version = kRulesVersion;
  Mode mode = Mode::Field;
  std::uint64_t seed = 0;
  Count seats = 16;
  std::vector<Level> levels;  ///< A campaign plays them in order; other modes play the first.

  bool operator==(const Rules&) const = default;
};

/// The sandbox and benchmark scene, with up to kMaxAsteroids asteroids.
Level field_level(Count asteroids);

}  // namespace kirkwood::sim
