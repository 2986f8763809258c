#pragma once

// The world is a box that wraps on all axes. A position is three unsigned integers that span its
// sides, so wrapping is overflow, and the shortest way between two points is a signed difference.
// Everything else is in metres, and `Space` converts.

#include <algorithm>
#include <cstdint>

#include "sim/math/vector.hpp"

namespace kirkwood::sim {

/// A point, as a 32-bit fraction of the world's side on each axis. Overflow is the wrap.
using Position = glm::vec<3, std::uint32_t>;

inline const Position kMiddleOfTheWorld(0x8000'0000U);

/// The longest move in one go, just under half a side. It keeps every cast to an integer in range.
constexpr float kMaxMoveUnits = 2.0e9F;

/// Converts between metres and positions in a box that wraps on all axes.
struct Space {
  Vec3 size_m;
  Vec3 metres_per_unit;
  Vec3 units_per_metre;
  Vec3 stride_per_mps;  ///< Units per tick at 1 m/s.

  explicit Space(Vec3 size = Vec3(100))
      : size_m(size),
        metres_per_unit(size / 4294967296.0F),
        units_per_metre(4294967296.0F / size),
        stride_per_mps(units_per_metre * kTickSeconds) {}

  /// The shortest way from `from` to `to`, across the seam if that is shorter.
  Vec3 offset(Position from, Position to) const {
    return Vec3(glm::ivec3(to - from)) * metres_per_unit;
  }

  float distance_squared(Position a, Position b) const { return length_squared(offset(a, b)); }

  bool within(Position a, Position b, float reach_m) const {
    return distance_squared(a, b) < reach_m * reach_m;
  }

  Position moved(Position from, Vec3 offset_m) const {
    return from + whole_units(offset_m * units_per_metre);
  }

  /// What a body adds to its position every tick. After n ticks it is at p + n·stride, exactly.
  Position stride(Vec3 velocity) const { return whole_units(velocity * stride_per_mps); }

 private:
  static Position whole_units(Vec3 units) {
    const auto whole = [](float value) {
      return static_cast<std::int32_t>(std::clamp(value, -kMaxMoveUnits, kMaxMoveUnits));
    };
    return Position(whole(units.x), whole(units.y), whole(units.z));
  }
};

}  // namespace kirkwood::sim
