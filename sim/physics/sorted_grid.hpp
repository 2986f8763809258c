#pragma once

// The broad phase that remembers nothing. In each tick the asteroids are sorted into the cells of a
// grid, and each looks for those that it touches among the smaller ones nearby. Its cost does not
// depend on how fast they move or how often they collide.
//
// Cells are short along x, so that a search reads a few runs of neighbouring bodies, one for each
// row of cells. Where the asteroids crowd into a part of the world, the grid is folded: it repeats
// along an axis, so that its cells can be as small as the crowd needs.

#include "sim/physics/contact_list.hpp"
#include "sim/physics/kernels.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::sim {

/// Only making it allocates.
class SortedGrid {
 public:
  SortedGrid(Slot capacity, const Kernels& kernels);

  /// Fits the cells to where the asteroids are now. That matters only for speed, but must be done
  /// once for each level.
  void fit(const World& world);
  void sort(const World& world);

  /// Finds every pair that was `touching` when they were sorted. False if they do not fit.
  bool find_contacts(ContactList& contacts) const;
  void for_each_near(Sphere area, FunctionRef<void(Slot)> visit) const;

 private:
  class Search;

  /// A row's first cell. `y` and `z` may be up to one grid too high.
  std::uint32_t row_at(std::uint32_t y, std::uint32_t z) const;

  const Kernels& kernels_;
  Space space_;
  float largest_m_ = 0;
  GridAxes axes_;
  /// A cell's bodies are those from its entry up to the next one's.
  std::vector<std::uint32_t> starts_;
  SortedBodies bodies_;
  std::size_t count_ = 0;
};

}  // namespace kirkwood::sim
