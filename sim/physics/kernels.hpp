#pragma once

// The physics' SIMD loops, as a table of function pointers. Highway compiles those in kernels/ once
// for each instruction set, and a table is picked at run time. All give the same results.

#include <cstdint>
#include <span>
#include <string_view>

#include "sim/physics/bucket.hpp"
#include "sim/physics/courses.hpp"
#include "sim/physics/sorted_bodies.hpp"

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

  /// Lists, in rising order, the slots below `extent` that are due `now`. Returns how many.
  std::size_t (*find_due)(const DueTicks& ticks, Slot extent, ShortTick now, Slot* due);

  /// A bit for each of the first `count` pairs, which is clear if the two certainly do not meet.
  std::uint64_t (*find_meetings)(const Space& space, const CoursePairs& pairs, std::size_t count,
                                 ShortTick now);

  /// Lists the buckets' slots whose spheres touch the probe. `found` has room for all their lanes.
  /// Returns how many.
  std::size_t (*find_touching)(const Probe& probe, std::span<const Bucket* const> buckets,
                               Slot* found);

  /// Writes each slot's cell in a sorted grid. `cells` is padded like a pool's arrays.
  void (*find_cells)(const Asteroids& asteroids, const GridAxes& axes, std::uint32_t* cells);

  /// For the batch from `first`: the cells of all the lesser bodies that each may touch. Of two
  /// bodies, the lesser is the smaller, or else the one behind along x, or else the earlier.
  void (*find_boxes)(const SortedBodies& bodies, const GridAxes& axes, std::size_t first,
                     SearchBoxes& boxes);

  /// Leaves in each run only the lesser bodies that are `touching` its own.
  void (*find_contacts)(const Space& space, const SortedBodies& bodies, std::span<BodyRun> runs);

  /// A bit for each of the 64 slots from `block` on, which is set if its asteroid touches `area`.
  std::uint64_t (*scan_near)(const Asteroids& asteroids, const Space& space, Slot block,
                             const Sphere& area);

  /// The same if it could come to touch within that time, while the area moves at `velocity`.
  std::uint64_t (*scan_closing)(const Asteroids& asteroids, const Space& space, Slot block,
                                const Sphere& area, Vec3 velocity, float seconds);
};

/// The kernels that this CPU can run, best first. The last is named "scalar".
std::span<const Kernels> available_kernels();

/// Null unless `name`, in any case, is "best" or one of the available kernels' names.
const Kernels* find_kernels(std::string_view name);

}  // namespace kirkwood::sim
