#pragma once

#include <cstdint>

#include "sim/math/space.hpp"

namespace kirkwood::sim {

/// SplitMix64 over a state that lives elsewhere, such as in the world.
/// C++ leaves the order of arguments open, so never draw twice in one argument list.
class Random {
 public:
  explicit Random(std::uint64_t& state) : state_(&state) {}

  std::uint64_t next() {
    std::uint64_t bits = *state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  /// In [0, count).
  std::uint32_t below(std::uint32_t count) {
    return static_cast<std::uint32_t>(((next() >> 32) * count) >> 32);
  }

  /// In [0, 1).
  float fraction() { return static_cast<float>(next() >> 40) / 16777216.0F; }

  /// In [-limit, limit).
  float around_zero(float limit) { return (fraction() * 2 - 1) * limit; }

  Vec3 in_cube(float limit) {
    const float x = around_zero(limit);
    const float y = around_zero(limit);
    const float z = around_zero(limit);
    return {x, y, z};
  }

  Vec3 unit_vector() {
    while (true) {
      const Vec3 v = in_cube(1);
      const float size = length_squared(v);
      if (size > 0.01F && size <= 1) return direction(v);
    }
  }

  Quat orientation() {
    while (true) {
      const Vec3 v = in_cube(1);
      const Quat q{around_zero(1), v.x, v.y, v.z};
      const float size = length_squared(q);
      if (size > 0.01F && size <= 1) return normalized(q);
    }
  }

  Position position() {
    Position p{};
    for (int axis = 0; axis < 3; ++axis) p[axis] = static_cast<std::uint32_t>(next() >> 32);
    return p;
  }

 private:
  std::uint64_t* state_;
};

}  // namespace kirkwood::sim
