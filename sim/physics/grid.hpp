#pragma once

#include <array>
#include <vector>

#include "sim/base/function_ref.hpp"
#include "sim/base/prefetch.hpp"
#include "sim/physics/kernels.hpp"

namespace kirkwood::sim {

/// A uniform grid of spheres, at most one per slot, in a world that wraps. Each sphere is kept in
/// the cell of its centre, so a search reads a few short runs of memory. Large spheres have a
/// coarser layer of cells to themselves, or every search would have to reach as far as they do.
/// Only making it allocates.
class Grid {
 public:
  Grid(Slot capacity, const Kernels& kernels);

  /// Empties the grid, and divides `space` into cells that suit spheres of these two radii.
  void reset(const Space& space, float usual_m, float large_m);
  /// The slot must have no sphere in the grid.
  void insert(Slot slot, Sphere sphere);
  /// `sphere` must be the slot's.
  void remove(Slot slot, Sphere sphere);

  /// Visits, in batches, each sphere that touches `area` or, to allow for rounding, nearly does.
  /// Returns how many buckets it tested.
  std::size_t for_each_touching(Sphere area, FunctionRef<void(std::span<const Slot>)> visit) const;

  // In a large world nearly every read of the grid misses the cache. These start the reads that a
  // later call will need.
  void prefetch_cell(Sphere sphere) const { prefetch(buckets_[cell_of(sphere)]); }
  void prefetch_cells_near(Sphere area) const;

 private:
  struct Layer {
    std::uint32_t first_cell;  ///< Among the buckets.
    std::uint32_t most_cells;
    std::array<std::uint32_t, 3> cells{1, 1, 1};
    std::uint32_t spheres = 0;
    float largest_m = 0;

    std::uint32_t cell_along(int axis, std::uint64_t coordinate) const {
      return static_cast<std::uint32_t>((coordinate * cells[axis]) >> 32);
    }
    void reset(const Space& space, float cell_m);
  };
  /// Cells along one axis, which may wrap.
  struct Run {
    std::uint32_t first;
    std::uint32_t count;
  };

  static void prefetch(const Bucket& bucket) {
    sim::prefetch(bucket);
    sim::prefetch(bucket.slots);
  }
  std::size_t layer_of(Sphere sphere) const { return sphere.radius_m > usual_m_ ? 1 : 0; }
  std::size_t cell_of(Sphere sphere) const {
    const Layer& layer = layers_[layer_of(sphere)];
    const std::size_t row = layer.cell_along(2, sphere.center.z) * layer.cells[1] +
                            layer.cell_along(1, sphere.center.y);
    return layer.first_cell + row * layer.cells[0] + layer.cell_along(0, sphere.center.x);
  }
  Run run_along(const Layer& layer, int axis, std::uint32_t center, float reach_m) const;
  template <class Use>
  void for_each_cell(Sphere area, Use use) const;

  const Kernels& kernels_;
  Space space_;
  float usual_m_ = 0;  ///< A larger sphere is in the second layer.
  float rounding_m_ = 0;
  std::array<Layer, 2> layers_;
  /// One for each cell, then spares for the cells that overflow. Only a cell's own is ever partly
  /// full, so the spares cannot run out.
  std::vector<Bucket> buckets_;
  std::uint32_t first_spare_ = Bucket::kNone;
};

}  // namespace kirkwood::sim
