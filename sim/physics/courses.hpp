#pragma once

// What `CourseBroadPhase` shares with its kernels: an asteroid's exact path for the next few
// seconds, and the test of whether two such paths meet.

#include <array>
#include <optional>
#include <vector>

#include "sim/state/pools.hpp"

namespace kirkwood::sim {

/// Only the low bits of a tick. A course is far too short for their wrapping to matter.
using ShortTick = std::uint32_t;

/// Where an asteroid will be, exactly, for as long as nothing pushes it.
struct alignas(32) Course {
  Position origin{};  ///< Traced back to tick 0.
  Position stride{};
  float radius_m = 0;  ///< 0 for a slot without an asteroid.
  ShortTick last_tick = 0;

  Position at(ShortTick tick) const { return origin + stride * tick; }
};

/// For each slot, padded like a pool's arrays, the low 16 bits of a tick. The two bytes are kept
/// apart because comparisons of bytes are the quickest to turn into a list.
struct DueTicks {
  std::vector<std::uint8_t> low;
  std::vector<std::uint8_t> high;

  explicit DueTicks(Slot capacity) : low(capacity + Pool::kPadding), high(low.size()) {}
  void set(Slot slot, ShortTick tick) {
    low[slot] = static_cast<std::uint8_t>(tick);
    high[slot] = static_cast<std::uint8_t>(tick >> 8U);
  }
};

/// A tick no later than the first, from `now` to the end of the shorter course, at which the two
/// bodies touch. None if they certainly do not.
std::optional<ShortTick> earliest_meeting(const Space& space, const Course& a, const Course& b,
                                          ShortTick now);

/// How far apart two bodies may be and still count as meeting. It is wide enough for every rounding
/// in `earliest_meeting` and in `touching`:
///
///   reach = radii × kMeetingScale + kMeetingSlackM + kMeetingSlackPerM × the farthest they get
constexpr float kMeetingScale = 1.001F;
constexpr float kMeetingSlackM = 0.01F;
constexpr float kMeetingSlackPerM = 1e-5F;

/// Pairs of courses, each as the second is seen from the first, laid out to be tested all at once.
struct alignas(64) CoursePairs {
  static constexpr std::size_t kCapacity = 64;
  template <class T>
  using Lane = std::array<T, kCapacity>;

  std::array<Lane<std::uint32_t>, 3> origins{};
  std::array<Lane<std::uint32_t>, 3> strides{};
  Lane<float> radii_m{};       ///< The sum of the two.
  Lane<std::int32_t> ticks{};  ///< From now to the end of the shorter course.

  void set(std::size_t index, const Course& a, const Course& b, ShortTick now) {
    origins[0][index] = b.origin.x - a.origin.x;
    origins[1][index] = b.origin.y - a.origin.y;
    origins[2][index] = b.origin.z - a.origin.z;
    strides[0][index] = b.stride.x - a.stride.x;
    strides[1][index] = b.stride.y - a.stride.y;
    strides[2][index] = b.stride.z - a.stride.z;
    radii_m[index] = a.radius_m + b.radius_m;
    ticks[index] = static_cast<std::int32_t>(std::min(a.last_tick - now, b.last_tick - now));
  }
};

}  // namespace kirkwood::sim
