#pragma once

#include <algorithm>
#include <vector>

#include "sim/physics/kernels.hpp"

namespace kirkwood::sim {

/// A uniform grid of spheres, at most one per slot, in a world that wraps. Each sphere is listed
/// in the cell of its centre. Only making it allocates.
class Grid {
 public:
  explicit Grid(Slot capacity);

  /// Empties the grid, and divides `space` into cells at least `cell_m` wide.
  void reset(const Space& space, float cell_m);
  void insert(Slot slot, Sphere sphere);
  /// Does nothing for a slot without a sphere.
  void remove(Slot slot);

  Sphere sphere(Slot slot) const { return {nodes_[slot].center, nodes_[slot].radius_m}; }
  SphereArrays arrays() const {
    return {{center_[0].data(), center_[1].data(), center_[2].data()}, radius_m_.data()};
  }

  /// Visits each sphere that touches `area` or, to allow for rounding, very nearly does.
  template <class Visit>
  void for_each_touching(Sphere area, Visit visit) const {
    const float own_m = area.radius_m * kTolerance + kToleranceM;
    const float reach_m = own_m + largest_m_ * kTolerance;
    const Span xs = span(0, area.center.x, reach_m);
    const Span ys = span(1, area.center.y, reach_m);
    const Span zs = span(2, area.center.z, reach_m);
    for (std::uint32_t k = 0, z = zs.first; k < zs.count; ++k, z = next(2, z)) {
      for (std::uint32_t j = 0, y = ys.first; j < ys.count; ++j, y = next(1, y)) {
        const Slot* row = &heads_[(std::size_t{z} * cells_[1] + y) * cells_[0]];
        for (std::uint32_t i = 0, x = xs.first; i < xs.count; ++i, x = next(0, x)) {
          for (Slot slot = row[x]; slot != kNoSlot; slot = nodes_[slot].next) {
            const Node& node = nodes_[slot];
            if (space_.within(area.center, node.center, own_m + node.radius_m * kTolerance)) {
              visit(slot);
            }
          }
        }
      }
    }
  }

 private:
  static constexpr float kTolerance = 1.001F;
  static constexpr float kToleranceM = 0.01F;

  struct Node {
    Position center{};
    float radius_m = 0;
    Slot next = kNoSlot;
  };
  struct Span {
    std::uint32_t first;
    std::uint32_t count;
  };

  std::uint32_t cell(int axis, std::uint64_t coordinate) const {
    return static_cast<std::uint32_t>((coordinate * cells_[axis]) >> 32);
  }
  std::uint32_t next(int axis, std::uint32_t index) const {
    return index + 1 == cells_[axis] ? 0 : index + 1;
  }
  Span span(int axis, std::uint32_t center, float reach_m) const {
    const auto reach =
        static_cast<std::int64_t>(std::min(reach_m * space_.units_per_metre[axis], 4.3e9F));
    const auto low = static_cast<std::uint32_t>(center - reach);
    const std::uint32_t first = cell(axis, low);
    return {first, std::min(cells_[axis], cell(axis, low + 2 * reach) - first + 1)};
  }
  Slot& head(Position center);

  Space space_;
  std::array<std::uint32_t, 3> cells_{1, 1, 1};
  float largest_m_ = 0;
  std::vector<Slot> heads_;
  // Queries read a sphere as one node; the kernel that checks all of them reads the arrays.
  std::vector<Node> nodes_;
  std::array<std::vector<std::uint32_t>, 3> center_;
  std::vector<float> radius_m_;
};

}  // namespace kirkwood::sim
