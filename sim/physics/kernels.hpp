#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "sim/physics/bucket.hpp"
#include "sim/physics/courses.hpp"

namespace kirkwood::sim {

/// `first` is a multiple of the pools' padding, and so is `end` unless it is the extent.
struct SlotRange {
  Slot first;
  Slot end;
};

/// The hottest loops, compiled for one instruction set.
struct Kernels {
  std::string_view name;

  void (*integrate)(Asteroids& asteroids, const Space& space, SlotRange range);

  /// Lists, in rising order, the slots whose course has ended or does not describe what is in the
  /// slot at `now`. Returns how many.
  std::size_t (*find_moved_proxies)(const Asteroids& asteroids, const Courses& courses,
                                    ShortTick now, SlotRange range, Slot* moved);

  /// Lists the buckets' slots whose spheres touch the probe. `found` has room for all their lanes.
  /// Returns how many.
  std::size_t (*find_touching)(const Probe& probe, std::span<const Bucket* const> buckets,
                               Slot* found);
};

/// The kernels that this CPU can run, best first. The last is named "scalar".
std::span<const Kernels> available_kernels();

/// Null unless `name`, in any case, is "best" or one of the available kernels' names.
const Kernels* find_kernels(std::string_view name);

}  // namespace kirkwood::sim
