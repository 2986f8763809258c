#pragma once

#include <array>

#include "sim/math/vector.hpp"

namespace kirkwood::sim {

/// Up to eight of a grid cell's spheres, in two cache lines, laid out to be tested all at once.
struct alignas(128) Bucket {
  static constexpr std::uint32_t kLanes = 8;
  static constexpr std::uint32_t kNone = 0xFFFFFFFF;
  /// A centre keeps only the high bits of each coordinate.
  static constexpr int kDroppedBits = 16;
  /// The radius in an unused lane, which then touches nothing.
  static constexpr float kUnusedM = -1e9F;

  std::array<std::array<std::int16_t, kLanes>, 3> centers{};
  std::uint32_t count = 0;
  std::uint32_t next = kNone;  ///< A full bucket of the same cell.
  alignas(32) std::array<float, kLanes> radii_m{kUnusedM, kUnusedM, kUnusedM, kUnusedM,
                                                kUnusedM, kUnusedM, kUnusedM, kUnusedM};
  std::array<Slot, kLanes> slots{};

  static std::int16_t shortened(std::uint32_t coordinate) {
    return static_cast<std::int16_t>(coordinate >> kDroppedBits);
  }
};

/// A sphere to test buckets against.
struct Probe {
  std::array<std::int16_t, 3> center;
  Vec3 metres_per_unit;
  float radius_m;
};

}  // namespace kirkwood::sim
