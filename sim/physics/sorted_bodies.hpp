#pragma once

// What the sorted grid shares with its kernels.

#include <array>
#include <vector>

#include "sim/math/space.hpp"

namespace kirkwood::sim {

/// How the grid divides one side of the world. It works in folded units, of which the grid is
/// kUnits wide.
struct GridAxis {
  static constexpr std::uint32_t kMostCells = 1 << 14;
  static constexpr float kUnits = 1 << 16;

  std::uint32_t folds = 1;  ///< How many times the grid repeats along the side.
  std::uint32_t cells = 1;
  float units_per_metre = 0;  ///< A little over, to allow for rounding.
};
using GridAxes = std::array<GridAxis, 3>;

/// A copy of the asteroids' spheres, in the order of their grid cells.
struct SortedBodies {
  /// How many are tested at once.
  static constexpr std::uint32_t kLanes = 8;

  std::array<std::vector<std::uint32_t>, 3> centers;
  std::vector<float> radii_m;
  std::vector<Slot> slots;
  float smallest_m = 0;

  Position center(std::size_t index) const {
    return {centers[0][index], centers[1][index], centers[2][index]};
  }
};

/// For each of a batch of those bodies, the block of cells that it must search, which may wrap.
struct alignas(64) SearchBoxes {
  static constexpr std::uint32_t kCapacity = 128;

  std::array<std::array<std::uint32_t, kCapacity>, 3> firsts;
  std::array<std::array<std::uint32_t, kCapacity>, 3> counts;

  /// A block is usually one or two rows wide and high. Then these are its rows' first cells, and
  /// how many there are. For any other that is 0.
  static constexpr std::size_t kUsualRows = 4;
  std::array<std::array<std::uint32_t, kCapacity>, kUsualRows> rows;
  std::array<std::uint32_t, kCapacity> row_counts;
};

/// One body, and a few others that it may touch.
struct BodyRun {
  static constexpr std::uint32_t kLongest = 32;

  static BodyRun of(std::uint32_t own, std::uint32_t first, std::uint32_t count) {
    return {own, first, static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1)};
  }

  std::uint32_t own;
  std::uint32_t first;
  std::uint32_t lanes;  ///< Bit n stands for the body at `first` + n.
};

}  // namespace kirkwood::sim
