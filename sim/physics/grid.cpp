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
/// In a grid up to this size, finding the cells to prefetch costs more than waiting for them.
constexpr std::size_t kBucketsInCache = 8192;

std::uint32_t next_of(std::uint32_t index, std::uint32_t count) {
  return index + 1 == count ? 0 : index + 1;
}

}  // namespace

Grid::Grid(Slot capacity, const Kernels& kernels)
    : kernels_(kernels),
      layers_{Layer{0, capacity / 4 + 64}, Layer{capacity / 4 + 64, capacity / 64 + 8}},
      buckets_(large_array<Bucket>(layers_[1].first_cell + layers_[1].most_cells +
                                   capacity / Bucket::kLanes)) {}

void Grid::Layer::reset(const Space& space, float cell_m) {
  spheres = 0;
  largest_m = 0;
  do {
    for (int axis = 0; axis < 3; ++axis) {
      cells[axis] = static_cast<std::uint32_t>(std::max(1.0F, space.size_m[axis] / cell_m));
    }
    cell_m *= 1.1F;
  } while (std::uint64_t{cells[0]} * cells[1] * cells[2] > most_cells);
}

void Grid::reset(const Space& space, float usual_m, float large_m) {
  space_ = space;
  usual_m_ = usual_m * kTolerance;
  rounding_m_ = kToleranceM + length(space.metres_per_unit * kUnitsPerShortUnit);
  layers_[0].reset(space, 2 * usual_m);
  layers_[1].reset(space, 2 * large_m);
  std::fill(buckets_.begin(), buckets_.end(), Bucket{});
  first_spare_ = Bucket::kNone;
  const std::uint32_t cells = layers_[1].first_cell + layers_[1].most_cells;
  for (auto spare = static_cast<std::uint32_t>(buckets_.size()); spare-- > cells;) {
    buckets_[spare].next = std::exchange(first_spare_, spare);
  }
}

void Grid::insert(Slot slot, Sphere sphere) {
  Bucket& own = buckets_[cell_of(sphere)];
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
  Layer& layer = layers_[layer_of(sphere)];
  ++layer.spheres;
  layer.largest_m = std::max(layer.largest_m, sphere.radius_m);
}

void Grid::remove(Slot slot, Sphere sphere) {
  --layers_[layer_of(sphere)].spheres;
  Bucket& own = buckets_[cell_of(sphere)];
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

Grid::Run Grid::run_along(const Layer& layer, int axis, std::uint32_t center, float reach_m) const {
  const auto reach =
      static_cast<std::int64_t>(std::min(reach_m * space_.units_per_metre[axis], 4.3e9F));
  const auto low = static_cast<std::uint32_t>(center - reach);
  const std::uint32_t first = layer.cell_along(axis, low);
  return {first, std::min(layer.cells[axis], layer.cell_along(axis, low + 2 * reach) - first + 1)};
}

/// Calls `use` with the own bucket of each cell that can hold a sphere that touches `area`.
template <class Use>
void Grid::for_each_cell(Sphere area, Use use) const {
  for (const Layer& layer : layers_) {
    if (layer.spheres == 0) continue;
    const float reach_m = (area.radius_m + layer.largest_m) * kTolerance + kToleranceM;
    const Run xs = run_along(layer, 0, area.center.x, reach_m);
    const Run ys = run_along(layer, 1, area.center.y, reach_m);
    const Run zs = run_along(layer, 2, area.center.z, reach_m);
    const std::array<std::uint32_t, 3> cells = layer.cells;
    const Bucket* const first = &buckets_[layer.first_cell];
    for (std::uint32_t k = 0, z = zs.first; k < zs.count; ++k, z = next_of(z, cells[2])) {
      for (std::uint32_t j = 0, y = ys.first; j < ys.count; ++j, y = next_of(y, cells[1])) {
        const Bucket* const row = first + (std::size_t{z} * cells[1] + y) * cells[0];
        for (std::uint32_t i = 0, x = xs.first; i < xs.count; ++i, x = next_of(x, cells[0])) {
          use(row[x]);
        }
      }
    }
  }
}

void Grid::prefetch_cells_near(Sphere area) const {
  if (buckets_.size() <= kBucketsInCache) return;
  for_each_cell(area, [](const Bucket& own) { prefetch(own); });
}

std::size_t Grid::for_each_touching(Sphere area,
                                    FunctionRef<void(std::span<const Slot>)> visit) const {
  const Probe probe{{Bucket::shortened(area.center.x), Bucket::shortened(area.center.y),
                     Bucket::shortened(area.center.z)},
                    space_.metres_per_unit * kUnitsPerShortUnit,
                    area.radius_m * kTolerance + rounding_m_};
  std::array<const Bucket*, kBucketsPerBatch> batch;
  std::size_t count = 0;
  std::size_t tested = 0;
  const auto search = [&] {
    std::array<Slot, kBucketsPerBatch * Bucket::kLanes> found;
    visit({found.data(), kernels_.find_touching(probe, {batch.data(), count}, found.data())});
    tested += std::exchange(count, 0);
  };
  for_each_cell(area, [&](const Bucket& own) {
    for (const Bucket* bucket = &own;; bucket = &buckets_[bucket->next]) {
      if (count == batch.size()) search();
      batch[count++] = bucket;
      if (bucket->next == Bucket::kNone) return;
    }
  });
  search();
  return tested;
}

}  // namespace kirkwood::sim
