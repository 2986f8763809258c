#include "sim/physics/grid.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/huge_pages.hpp"

namespace kirkwood::sim {
namespace {

constexpr float kTolerance = 1.001F;
constexpr float kToleranceM = 0.01F;
constexpr float kUnitsPerShortUnit = 1 << Bucket::kDroppedBits;
constexpr std::size_t kBucketsPerBatch = 32;

std::uint32_t next_of(std::uint32_t index, std::uint32_t count) {
  return index + 1 == count ? 0 : index + 1;
}

}  // namespace

Grid::Grid(Slot capacity, const Kernels& kernels)
    : kernels_(kernels),
      most_cells_(capacity / 4 + 64),
      buckets_(large_array<Bucket>(most_cells_ + capacity / Bucket::kLanes)) {}

void Grid::reset(const Space& space, float cell_m) {
  space_ = space;
  largest_m_ = 0;
  rounding_m_ = kToleranceM + length(space.metres_per_unit * kUnitsPerShortUnit);
  do {
    for (int axis = 0; axis < 3; ++axis) {
      cells_[axis] = static_cast<std::uint32_t>(std::max(1.0F, space.size_m[axis] / cell_m));
    }
    cell_m *= 1.1F;
  } while (std::uint64_t{cells_[0]} * cells_[1] * cells_[2] > most_cells_);
  std::fill(buckets_.begin(), buckets_.end(), Bucket{});
  first_spare_ = Bucket::kNone;
  for (auto spare = static_cast<std::uint32_t>(buckets_.size()); spare-- > most_cells_;) {
    buckets_[spare].next = std::exchange(first_spare_, spare);
  }
}

void Grid::insert(Slot slot, Sphere sphere) {
  Bucket& own = buckets_[cell_of(sphere.center)];
  if (own.count == Bucket::kLanes) {
    const std::uint32_t spare = first_spare_;
    first_spare_ = buckets_[spare].next;
    buckets_[spare] = std::exchange(own, {.next = spare});
  }
  const std::uint32_t lane = own.count++;
  for (int axis = 0; axis < 3; ++axis) {
    own.centers[axis][lane] = Bucket::shortened(sphere.center[axis]);
  }
  own.radii_m[lane] = sphere.radius_m * kTolerance;
  own.slots[lane] = slot;
  largest_m_ = std::max(largest_m_, sphere.radius_m);
}

void Grid::remove(Slot slot, Position center) {
  Bucket& own = buckets_[cell_of(center)];
  Bucket* holder = &own;
  std::uint32_t lane = 0;
  while (holder->slots[lane] != slot) {
    if (++lane < holder->count) continue;
    holder = &buckets_[holder->next];
    lane = 0;
  }
  const std::uint32_t last = --own.count;
  for (int axis = 0; axis < 3; ++axis) holder->centers[axis][lane] = own.centers[axis][last];
  holder->radii_m[lane] = own.radii_m[last];
  holder->slots[lane] = own.slots[last];
  own.radii_m[last] = Bucket::kUnusedM;
  if (const std::uint32_t spare = own.next; own.count == 0 && spare != Bucket::kNone) {
    own = buckets_[spare];
    buckets_[spare].next = std::exchange(first_spare_, spare);
  }
}

Grid::Run Grid::run_along(int axis, std::uint32_t center, float reach_m) const {
  const auto reach =
      static_cast<std::int64_t>(std::min(reach_m * space_.units_per_metre[axis], 4.3e9F));
  const auto low = static_cast<std::uint32_t>(center - reach);
  const std::uint32_t first = cell_along(axis, low);
  return {first, std::min(cells_[axis], cell_along(axis, low + 2 * reach) - first + 1)};
}

/// Calls `use` with the own bucket of each cell that can hold a sphere that touches `area`.
template <class Use>
void Grid::for_each_cell(Sphere area, Use use) const {
  const float reach_m = (area.radius_m + largest_m_) * kTolerance + kToleranceM;
  const Run xs = run_along(0, area.center.x, reach_m);
  const Run ys = run_along(1, area.center.y, reach_m);
  const Run zs = run_along(2, area.center.z, reach_m);
  for (std::uint32_t k = 0, z = zs.first; k < zs.count; ++k, z = next_of(z, cells_[2])) {
    for (std::uint32_t j = 0, y = ys.first; j < ys.count; ++j, y = next_of(y, cells_[1])) {
      const Bucket* const row = &buckets_[(std::size_t{z} * cells_[1] + y) * cells_[0]];
      for (std::uint32_t i = 0, x = xs.first; i < xs.count; ++i, x = next_of(x, cells_[0])) {
        use(row[x]);
      }
    }
  }
}

void Grid::prefetch_cells_near(Sphere area) const {
  for_each_cell(area, [](const Bucket& own) { prefetch(own); });
}

void Grid::for_each_touching(Sphere area, FunctionRef<void(std::span<const Slot>)> visit) const {
  const Probe probe{{Bucket::shortened(area.center.x), Bucket::shortened(area.center.y),
                     Bucket::shortened(area.center.z)},
                    space_.metres_per_unit * kUnitsPerShortUnit,
                    area.radius_m * kTolerance + rounding_m_};
  std::array<const Bucket*, kBucketsPerBatch> batch;
  std::size_t count = 0;
  const auto search = [&] {
    std::array<Slot, kBucketsPerBatch * Bucket::kLanes> found;
    visit({found.data(), kernels_.find_touching(probe, {batch.data(), count}, found.data())});
    count = 0;
  };
  for_each_cell(area, [&](const Bucket& own) {
    for (const Bucket* bucket = &own;; bucket = &buckets_[bucket->next]) {
      if (count == batch.size()) search();
      batch[count++] = bucket;
      if (bucket->next == Bucket::kNone) return;
    }
  });
  search();
}

}  // namespace kirkwood::sim
