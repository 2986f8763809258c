// Geometry of aiming that the step shares with the HUD and the autopilot, so that what a player is
// shown agrees with what then happens.
#pragma once

#include <optional>

#include "sim/physics/sweep.hpp"
#include "sim/rules/tuning.hpp"

namespace kirkwood::sim {

/// The direction in which to send something at `speed_mps`, so that it about meets a body.
inline Vec3 leading(Vec3 offset, Vec3 velocity, float speed_mps) {
  Vec3 meeting = offset;
  for (int round = 0; round < 3; ++round)
    meeting = offset + velocity * (length(meeting) / speed_mps);
  return direction(meeting);
}

/// How far a sphere's edge is from a ray, in sideways metres per metre: 0 if the ray strikes it,
/// and none if it lies behind. `along` is a unit vector.
inline std::optional<float> miss_of(Vec3 along, Vec3 offset, float radius_m) {
  const float ahead_m = dot(offset, along);
  if (!(ahead_m > 1e-3F)) return std::nullopt;
  const float gap_m = length(offset - along * ahead_m) - radius_m;
  return gap_m > 0 ? gap_m / ahead_m : 0.0F;
}

/// A missile locks on the body for which this is least: an enemy before any asteroid, then the one
/// nearest to the line of fire, then the nearest. None if the body is out of reach.
inline std::optional<float> lock_cost(const Tuning& tuning, Vec3 nose, Vec3 offset, float radius_m,
                                      bool is_asteroid) {
  const float share_of_range = length(offset) / tuning.missile_lock_range_m;
  const std::optional<float> miss =
      share_of_range <= 1 ? miss_of(nose, offset, radius_m) : std::nullopt;
  if (!miss || *miss > tuning.missile_lock_cone) return std::nullopt;
  return *miss + 0.05F * share_of_range + (is_asteroid ? 4.0F : 0.0F);
}

/// The seconds until an asteroid strikes a body at rest, if it is falling on it: fast enough to do
/// harm, and due within half a minute. `offset` leads from the asteroid to the body.
inline std::optional<float> seconds_to_impact(Vec3 offset, Vec3 velocity, float contact_m) {
  constexpr float kHorizonS = 30;
  constexpr float kHarmlessMps = 2.5F;
  if (dot(velocity, direction(offset)) < kHarmlessMps) return std::nullopt;
  const std::optional<float> share = sweep(offset, velocity * kHorizonS, contact_m);
  return share ? std::optional(*share * kHorizonS) : std::nullopt;
}

}  // namespace kirkwood::sim
