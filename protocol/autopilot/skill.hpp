#pragma once

namespace kirkwood::autopilot {

/// How far a pilot falls short of perfect.
struct Skill {
  /// The wait before it acts on a new target. It also looks up to dodge this much less often, and
  /// takes this long to notice that a rival has changed course.
  float reaction_s = 0;
  /// Its aim wanders by up to this about each axis, and it fires when it is this close.
  float aim_error_rad = 0;
  /// The share of the ship's fastest turn that it uses, from 0 to 1.
  float turn_share = 1;
  /// Otherwise it leaves its rivals alone, and goes for asteroids.
  bool fights = true;
};

constexpr Skill kAceSkill{};
/// Slow and unsteady enough for a person to beat.
constexpr Skill kHumanSkill{.reaction_s = 0.5F, .aim_error_rad = 0.09F, .turn_share = 0.55F};
constexpr Skill kEasySkill{.reaction_s = 0.9F, .aim_error_rad = 0.16F, .turn_share = 0.4F};

}  // namespace kirkwood::autopilot
