#pragma once

#include <optional>

#include "sim/math/vector.hpp"

namespace kirkwood::sim {

/// The fraction of `travel` after which a point first comes within `reach_m` of a target that
/// starts at `offset` from it; none if it never does. `travel` is relative to the target.
inline std::optional<float> sweep(Vec3 offset, Vec3 travel, float reach_m) {
  const float reach_squared = reach_m * reach_m;
  const float travel_squared = length_squared(travel);
  // Most targets are far out of range, and this branch is easy to predict.
  if (length_squared(offset) > 4 * (reach_squared + travel_squared)) return std::nullopt;
  if (length_squared(offset) <= reach_squared) return 0.0F;
  const float towards = dot(offset, travel);
  if (!(towards > 0 && travel_squared > 1e-12F)) return std::nullopt;
  // Measured from the point of closest approach, which loses no precision on a long path.
  const float closest = towards / travel_squared;
  const float inside_squared = reach_squared - length_squared(offset - travel * closest);
  if (inside_squared < 0) return std::nullopt;
  const float fraction = closest - std::sqrt(inside_squared / travel_squared);
  return fraction <= 1 ? std::optional(fraction) : std::nullopt;
}

}  // namespace kirkwood::sim
