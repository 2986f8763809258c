#pragma once

// Every mode is one row of `kModes`. The step, the bots, the HUD, the menus and the flags ask the
// row what the mode does, rather than which mode it is. docs/contributing.md has the checklist for
// a new one.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/rules/features.hpp"

namespace kirkwood::sim {

/// A mode's row, and its number in replays and on the wire.
enum class Mode : std::uint8_t { Campaign, Versus, Field };

/// What ends a level or a round.
enum class Goal : std::uint8_t {
  None,       ///< Nothing: there is no countdown, no clock and no result.
  Objective,  ///< The players together meet the level's objective, in time and before all are out.
  TopScore,   ///< One player or team reaches the score limit, or leads when time is up.
};

/// The built-in level that rivals play unless told otherwise: small enough for them to find each
/// other, with iron to hide behind.
constexpr std::uint32_t kDefaultArena = 5;

struct ModeRules {
  Mode mode;
  std::string_view name;   ///< In flags, config files and JSON.
  std::string_view title;  ///< In menus, with the hint below it.
  std::string_view hint;
  Goal goal;
  /// Ships can shoot each other, and everyone joins with no score.
  bool rivals = false;
  /// A ship that has lost all its lives is out.
  bool limited_lives = false;
  /// A match goes on from the chosen level to the last, rather than repeating one.
  bool levels_in_order = false;
  /// The built-in level that it plays unless told otherwise, or 0 for a generated field.
  std::uint32_t default_level = 0;
  Feature feature = Feature::Basics;  ///< Rules without it lack the mode.
};

inline constexpr auto kModes = std::to_array<ModeRules>({
    {.mode = Mode::Campaign,
     .name = "campaign",
     .title = "Campaign",
     .hint = "Clear the levels together.",
     .goal = Goal::Objective,
     .limited_lives = true,
     .levels_in_order = true,
     .default_level = 1},
    {.mode = Mode::Versus,
     .name = "versus",
     .title = "Versus",
     .hint = "Score for asteroids, and for each other.",
     .goal = Goal::TopScore,
     .rivals = true,
     .default_level = kDefaultArena},
    {.mode = Mode::Field,
     .name = "field",
     .title = "Free flight",
     .hint = "No clock and no limit.",
     .goal = Goal::None},
});

constexpr bool is_known(Mode mode) {
  return static_cast<std::size_t>(mode) < kModes.size();
}

/// `mode` must be known.
constexpr const ModeRules& rules_of(Mode mode) {
  return kModes[static_cast<std::size_t>(mode)];
}

std::string_view mode_name(Mode mode);
std::optional<Mode> mode_named(std::string_view name);

/// The names for a message or a help text: "campaign, versus (the default) or field".
std::string list_of_modes(std::optional<Mode> usual = std::nullopt);

}  // namespace kirkwood::sim
