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
constexpr std::size_t kMaxGroups = 32;  ///< And as many waves and phases.
constexpr std::size_t kMaxLevels = 64;
constexpr std::size_t kMaxLevelNameBytes = 64;
constexpr std::size_t kMaxBriefingBytes = 240;

struct Level {
  std::string name;
  std::string briefing;  ///< One line that tells players what to expect.
  Count number = 0;      ///< Its place in the built-in campaign, or 0.
  Tuning tuning;
  std::vector<AsteroidGroup> groups;
  std::vector<Wave> waves;
  std::vector<BossPhase> phases;
  std::string debriefing;  ///< Shown once it is cleared. A campaign's last is its ending.

  Count asteroid_count() const;
  /// Whether any come: of its own, or with a wave or a phase.
  bool has_raiders() const;
  bool has_drones() const;
  /// What the tuning asks for, or else the count with room for fragments.
  Count asteroid_slots() const;
  /// 0 if the level has no use for that pool.
  Count actor_slots() const;
  Count bolt_slots() const;
  Count missile_slots(Count seats) const;
  /// The radius of the largest asteroid that it makes, or of rank 0 if it makes none.
  float largest_radius_m() const;
  /// No asteroid in its world may be larger. Unlike the above it counts empty groups, with which a
  /// level allows for asteroids that its caller adds.
  float radius_limit_m() const;
  bool operator==(const Level&) const = default;
};

/// Calls `visit` with each kind of list that the levels have: groups, waves, then phases.
template <class Visit, class... Levels>
void for_each_list(Visit visit, Levels&... levels) {
  visit(levels.groups...);
  visit(levels.waves...);
  visit(levels.phases...);
}

constexpr bool comes_in_waves(Objective objective) {
  return objective == Objective::Defend || objective == Objective::Survive;
}

/// All that a match depends on besides its inputs.
struct Rules {
  RulesVersion version = kRulesVersion;
  Mode mode = Mode::Field;
  std::uint64_t seed = 0;
  Count seats = 16;
  /// A campaign plays them in order, versus goes round them, and `field` plays the first.
  std::vector<Level> levels;
  MatchOptions options;

  bool has(Feature feature) const { return has_feature(version, feature); }
  bool has_teams() const { return options.teams && rules_of(mode).rivals; }
  /// Of a round in one of its levels. A team has to reach twice the arena's own.
  Count score_limit(const Level& level) const;
  bool operator==(const Rules&) const = default;
};

/// The sandbox and benchmark scene, with up to kMaxAsteroids asteroids.
Level field_level(Count asteroids);

}  // namespace kirkwood::sim
