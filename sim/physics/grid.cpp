#include "sim/physics/grid.hpp"

namespace kirkwood::sim {

Grid::Grid(Slot capacity)
    : heads_(capacity + 512, kNoSlot), nodes_(capacity), radius_m_(capacity + Pool::kPadding) {
  for (auto& lane : center_) lane.resize(radius_m_.size());
}

void Grid::reset(const Space& space, float cell_m) {
  space_ = space;
  largest_m_ = 0;
  do {
    for (int axis = 0; axis < 3; ++axis) {
      cells_[axis] = static_cast<std::uint32_t>(std::max(1.0F, space.size_m[axis] / cell_m));
    }
    cell_m *= 1.1F;
  } while (std::uint64_t{cells_[0]} * cells_[1] * cells_[2] > heads_.size());
  std::fill(heads_.begin(), heads_.end(), kNoSlot);
  std::fill(radius_m_.begin(), radius_m_.end(), 0.0F);
}

Slot& Grid::head(Position center) {
  return heads_[(std::size_t{cell(2, center.z)} * cells_[1] + cell(1, center.y)) * cells_[0] +
                cell(0, center.x)];
}

void Grid::insert(Slot slot, Sphere sphere) {
  Slot& first = head(sphere.center);
  nodes_[slot] = {sphere.center, sphere.radius_m, first};
  first = slot;
  for (int axis = 0; axis < 3; ++axis) center_[axis][slot] = sphere.center[axis];
  radius_m_[slot] = sphere.radius_m;
  largest_m_ = std::max(largest_m_, sphere.radius_m);
}

void Grid::remove(Slot slot) {
  if (radius_m_[slot] == 0) return;
  Slot* link = &head(nodes_[slot].center);
  while (*link != slot) link = &nodes_[*link].next;
  *link = nodes_[slot].next;
  radius_m_[slot] = 0;
}

}  // namespace kirkwood::sim
