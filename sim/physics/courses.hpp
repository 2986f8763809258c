#pragma once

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

/// A tick no later than the first, from `now` to the end of the shorter course, at which the two
/// bodies touch. None if they certainly do not.
std::optional<ShortTick> earliest_meeting(const Space& space, const Course& a, const Course& b,
                                          ShortTick now);

/// A course for each slot, kept twice: as one record for looking up a neighbour, and as arrays,
/// padded like a pool's, for checking all of them. Only making it allocates.
class Courses {
 public:
  explicit Courses(Slot capacity);

  const Course& operator[](Slot slot) const { return records_[slot]; }
  void set(Slot slot, const Course& course);
  void clear();
  /// Starts to fetch what `set` will write.
  void prefetch(Slot slot) const;

  const std::uint32_t* origins(int axis) const { return origins_[axis].data(); }
  const std::uint32_t* strides(int axis) const { return strides_[axis].data(); }
  const float* radii_m() const { return radii_m_.data(); }
  const ShortTick* last_ticks() const { return last_ticks_.data(); }

 private:
  std::vector<Course> records_;
  std::array<std::vector<std::uint32_t>, 3> origins_;
  std::array<std::vector<std::uint32_t>, 3> strides_;
  std::vector<float> radii_m_;
  std::vector<ShortTick> last_ticks_;
};

}  // namespace kirkwood::sim
