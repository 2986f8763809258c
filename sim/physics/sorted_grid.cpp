#include "sim/physics/sorted_grid.hpp"

#include <bit>
#include <numeric>
#include <utility>

#include "sim/base/huge_pages.hpp"

namespace kirkwood::sim {
namespace {

/// Searches reach this much farther, to allow for rounding.
constexpr float kReachScale = 1.001F;
/// Rows are as wide as makes a typical search meet this many bodies in each, within a limit that is
/// a multiple of the distance between neighbours.
constexpr float kBodiesPerRun = 5;
constexpr float kWidestRow = 10;

/// How many times the stretch that the asteroids occupy along an axis fits into the world's side.
std::uint32_t folds_along(const Asteroids& asteroids, std::uint32_t axis) {
  constexpr std::size_t kBins = 256;
  std::array<std::uint32_t, kBins> bins{};
  std::uint64_t pairs_in_a_bin = 0;
  for (const Slot slot : asteroids.live()) {
    pairs_in_a_bin += bins[asteroids.position.lane(axis)[slot] >> 24U]++;
  }
  const std::uint64_t pairs = std::uint64_t{asteroids.count()} * asteroids.count() / 2 + 1;
  return static_cast<std::uint32_t>(std::max<std::uint64_t>(1, kBins * pairs_in_a_bin / pairs));
}

}  // namespace

/// One part of the search for contacts. It takes a batch of bodies through several short loops:
/// their rows, those rows' runs, then the tests. Whether a body has a second row to search is as
/// good as random, so the first loop counts rather than branches.
class SortedGrid::Search {
 public:
  Search(const SortedGrid& grid, std::span<Contact> out) : grid_(grid), out_(out) {}

  /// For the bodies from `first` up to `end`. Returns how many contacts it wrote, or more than
  /// there is room for if they do not fit.
  std::size_t run(std::uint32_t first, std::uint32_t end) {
    for (first_body_ = first; first_body_ < end && found_ <= out_.size(); first_body_ += kBatch) {
      grid_.kernels_.find_boxes(grid_.bodies_, grid_.axes_, first_body_, boxes_);
      list_rows(std::min(end - first_body_, kBatch));
    }
    return found_;
  }

 private:
  static constexpr std::uint32_t kBatch = SearchBoxes::kCapacity;
  static constexpr std::size_t kMostRows = 4 * kBatch;

  struct Row {
    std::uint32_t body;  ///< Within the batch.
    std::uint32_t first_cell;
  };

  void list_rows(std::uint32_t bodies) {
    std::size_t count = 0;
    for (std::uint32_t body = 0; body < bodies; ++body) {
      if (count + SearchBoxes::kUsualRows > kMostRows) search_rows(std::exchange(count, 0));
      for (std::size_t i = 0; i < SearchBoxes::kUsualRows; ++i) {
        rows_[count + i] = {body, boxes_.rows[i][body]};
      }
      count += boxes_.row_counts[body];
      if (boxes_.row_counts[body] == 0) count = list_many_rows(body, count);
    }
    search_rows(count);
  }

  std::size_t list_many_rows(std::uint32_t body, std::size_t count) {
    for (std::uint32_t z = 0; z < boxes_.counts[2][body]; ++z) {
      for (std::uint32_t y = 0; y < boxes_.counts[1][body]; ++y) {
        if (count == kMostRows) search_rows(std::exchange(count, 0));
        rows_[count++] = {body,
                          grid_.row_at(boxes_.firsts[1][body] + y, boxes_.firsts[2][body] + z)};
      }
    }
    return count;
  }

  void search_rows(std::size_t rows) {
    const std::uint32_t row_cells = grid_.axes_[0].cells;
    std::size_t count = 0;
    for (const auto [body, first_cell] : std::span(rows_).first(rows)) {
      const std::uint32_t* const row = &grid_.starts_[first_cell];
      const auto add = [&, own = first_body_ + body](std::uint32_t first, std::uint32_t end) {
        for (; end - first > BodyRun::kLongest; first += BodyRun::kLongest) {
          std::array whole{BodyRun::of(own, first, BodyRun::kLongest)};
          test(whole);
        }
        runs_[count++] = BodyRun::of(own, first, end - first);
      };
      const std::uint32_t first_x = boxes_.firsts[0][body];
      const std::uint32_t end_x = first_x + boxes_.counts[0][body];
      add(row[first_x], row[std::min(end_x, row_cells)]);
      if (end_x > row_cells) add(row[0], row[end_x - row_cells]);
    }
    test(std::span(runs_).first(count));
  }

  void test(std::span<BodyRun> runs) {
    grid_.kernels_.find_contacts(grid_.space_, grid_.bodies_, runs);
    const std::vector<Slot>& slots = grid_.bodies_.slots;
    for (const auto [own, first, lanes] : runs) {
      for (std::uint32_t bits = lanes; bits != 0; bits &= bits - 1) {
        if (found_++ >= out_.size()) return;
        out_[found_ - 1] = {slots[own], slots[first + std::countr_zero(bits)]};
      }
    }
  }

  const SortedGrid& grid_;
  std::span<Contact> out_;
  std::size_t found_ = 0;
  std::uint32_t first_body_ = 0;  ///< Of the batch.
  SearchBoxes boxes_;
  std::array<Row, kMostRows> rows_;
  std::array<BodyRun, 2 * kMostRows> runs_;  ///< A row that wraps has two.
};

SortedGrid::SortedGrid(Slot capacity, const Kernels& kernels)
    : kernels_(kernels), starts_(large_array<std::uint32_t>(capacity + 3)) {
  const std::size_t padded = capacity + SearchBoxes::kCapacity;
  for (auto& lane : bodies_.centers) lane = large_array<std::uint32_t>(padded);
  bodies_.radii_m = large_array<float>(padded);
  bodies_.slots = large_array<Slot>(capacity);
}

void SortedGrid::fit(const World& world) {
  const Asteroids& asteroids = world.asteroids;
  space_ = world.space();
  largest_m_ = world.level().radius_limit_m();
  Vec3 sides_m;
  for (int axis = 0; axis < 3; ++axis) {
    axes_[axis].folds = folds_along(asteroids, axis);
    sides_m[axis] = space_.size_m[axis] / static_cast<float>(axes_[axis].folds);
    axes_[axis].units_per_metre = GridAxis::kUnits / sides_m[axis] * kReachScale;
  }
  const Slot count = std::max<Slot>(asteroids.count(), 1);
  // The mean length of a search along x, which for the smallest is to one side only.
  std::array<float, kMaxRank + 1> of_rank{};
  for (const Slot slot : asteroids.live()) ++of_rank[asteroids.rank[slot]];
  float search_m = 0;
  for (int rank = 0; rank <= kMaxRank; ++rank) {
    const float diameters = of_rank[rank] * 2 * world.tuning().radius_of_rank_m(rank);
    search_m += (search_m > 0 ? 2.0F : 1.0F) * diameters / static_cast<float>(count);
  }
  const float spacing_m = cube_root(double{sides_m.x} * sides_m.y * sides_m.z / count);
  const float row_m =
      spacing_m * std::min(std::sqrt(kBodiesPerRun * spacing_m / (search_m + 0.01F)), kWidestRow);
  // As many cells as bodies.
  std::uint32_t cells_left = count;
  for (int axis = 2; axis >= 0; --axis) {
    const auto most = static_cast<float>(std::min(cells_left, GridAxis::kMostCells));
    axes_[axis].cells =
        static_cast<std::uint32_t>(axis > 0 ? std::clamp(sides_m[axis] / row_m, 1.0F, most) : most);
    cells_left /= axes_[axis].cells;
  }
}

// A counting sort. Each cell is counted two entries on, so that dealing out the slots, which
// advances the entry one on, leaves every entry at its cell's start.
void SortedGrid::sort(const World& world) {
  const Asteroids& asteroids = world.asteroids;
  const auto starts =
      std::span(starts_).first(axes_[0].cells * axes_[1].cells * axes_[2].cells + 2);
  std::fill(starts.begin(), starts.end(), 0);
  std::uint32_t* const cells = bodies_.centers[0].data();  // by slot, until the centres are copied
  kernels_.find_cells(asteroids, axes_, cells);
  const Slot extent = asteroids.extent();
  const std::uint16_t* const generations = asteroids.generations();
  for (Slot slot = 0; slot < extent; ++slot) starts[cells[slot] + 2] += generations[slot] & 1U;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Slot* const slots = bodies_.slots.data();
  for (Slot slot = 0; slot < extent; ++slot) {
    if ((generations[slot] & 1U) != 0) slots[starts[cells[slot] + 1]++] = slot;
  }
  count_ = asteroids.count();
  float smallest_m = largest_m_;
  for (std::size_t i = 0; i < count_; ++i) {
    const Position center = asteroids.position[slots[i]];
    bodies_.centers[0][i] = center.x;
    bodies_.centers[1][i] = center.y;
    bodies_.centers[2][i] = center.z;
    bodies_.radii_m[i] = asteroids.radius_m[slots[i]];
    smallest_m = std::min(smallest_m, bodies_.radii_m[i]);
  }
  bodies_.smallest_m = smallest_m;
}

std::uint32_t SortedGrid::row_at(std::uint32_t y, std::uint32_t z) const {
  // A subtraction that goes below 0 gives a huge number, and so loses.
  y = std::min(y, y - axes_[1].cells);
  z = std::min(z, z - axes_[2].cells);
  return (z * axes_[1].cells + y) * axes_[0].cells;
}

bool SortedGrid::find_contacts(ContactList& contacts) const {
  return contacts.fill([&](Part part, std::span<Contact> out) {
    const auto start_of = [&](std::size_t index) {
      return static_cast<std::uint32_t>(std::uint64_t{count_} * index / part.count);
    };
    return Search(*this, out).run(start_of(part.index), start_of(part.index + 1));
  });
}

void SortedGrid::for_each_near(Sphere area, FunctionRef<void(Slot)> visit) const {
  std::array<std::uint32_t, 3> firsts{};
  std::array<std::uint32_t, 3> ends{};
  for (int along = 0; along < 3; ++along) {
    const GridAxis& axis = axes_[along];
    const auto reach = static_cast<std::uint32_t>(
        std::min((area.radius_m + largest_m_) * axis.units_per_metre + 1, GridAxis::kUnits));
    const std::uint32_t low = (((area.center[along] * axis.folds) >> 16U) - reach) & 0xFFFFU;
    firsts[along] = low * axis.cells >> 16U;
    ends[along] = std::min(firsts[along] + axis.cells, ((low + 2 * reach) * axis.cells >> 16U) + 1);
  }
  const auto search = [&](std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t i = first; i < end; ++i) {
      const float reach_m = (area.radius_m + bodies_.radii_m[i]) * kReachScale;
      if (space_.within(area.center, bodies_.center(i), reach_m)) visit(bodies_.slots[i]);
    }
  };
  const std::uint32_t row_cells = axes_[0].cells;
  for (std::uint32_t z = firsts[2]; z < ends[2]; ++z) {
    for (std::uint32_t y = firsts[1]; y < ends[1]; ++y) {
      const std::uint32_t* const row = &starts_[row_at(y, z)];
      search(row[firsts[0]], row[std::min(ends[0], row_cells)]);
      if (ends[0] > row_cells) search(row[0], row[ends[0] - row_cells]);
    }
  }
}

}  // namespace kirkwood::sim
