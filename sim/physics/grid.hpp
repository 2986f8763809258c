#pragma once

#include <array>
#include <vector>

#include "sim/base/function_ref.hpp"
#include "sim/base/prefetch.hpp"
#include "sim/physics/kernels.hpp"

namespace kirkwood::sim {

/// A uniform grid of spheres, at most one per slot, in a world that wraps. Each sphere is kept in
/// the cell of its centre, so a search reads a few short runs of memory. Only making it allocates.
class Grid {
 public:
  Grid(Slot capacity, const Kernels& kernels);

  /// Empties the grid, and divides `space` into cells at least `cell_m` wide.
  void reset(const Space& space, float cell_m);
  /// The slot must have no sphere in the grid.
  void insert(Slot slot, Sphere sphere);
  /// `center` must be that of the slot's sphere.
  void remove(Slot slot, Position center);

  /// Visits, in batches, each sphere that touches `area` or, to allow for rounding, nearly does.
  void for_each_touching(Sphere area, FunctionRef<void(std::span<const Slot>)> visit) const;

  // In a large world nearly every read of the grid misses the cache. These start the reads that a
  // later call will need.
  void prefetch_cell(Position center) const { prefetch(buckets_[cell_of(center)]); }
  void prefetch_cells_near(Sphere area) const;

 private:
  /// Cells along one axis, which may wrap.
  struct Run {
    std::uint32_t first;
    std::uint32_t count;
  };

  static void prefetch(const Bucket& bucket) {
    sim::prefetch(bucket);
    sim::prefetch(bucket.slots);
  }
  std::uint32_t cell_along(int axis, std::uint64_t coordinate) const {
    return static_cast<std::uint32_t>((coordinate * cells_[axis]) >> 32);
  }
  std::size_t cell_of(Position center) const {
    return (std::size_t{cell_along(2, center.z)} * cells_[1] + cell_along(1, center.y)) *
               cells_[0] +
           cell_along(0, center.x);
  }
  Run run_along(int axis, std::uint32_t center, float reach_m) const;
  template <class Use>
  void for_each_cell(Sphere area, Use use) const;

  const Kernels& kernels_;
  Space space_;
  std::array<std::uint32_t, 3> cells_{1, 1, 1};
  float largest_m_ = 0;
  float rounding_m_ = 0;
  std::uint32_t most_cells_;
  /// One for each cell, then spares for the cells that overflow. Only a cell's own is ever partly
  /// full, so the spares cannot run out.
  std::vector<Bucket> buckets_;
  std::uint32_t first_spare_ = Bucket::kNone;
};

}  // namespace kirkwood::sim
