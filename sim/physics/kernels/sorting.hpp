// The kernels of `SortedGrid`.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(KIRKWOOD_KERNELS_SORTING) == defined(HWY_TARGET_TOGGLE)
#ifdef KIRKWOOD_KERNELS_SORTING
#undef KIRKWOOD_KERNELS_SORTING
#else
#define KIRKWOOD_KERNELS_SORTING
#endif

#include "sim/physics/kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace kirkwood::sim::HWY_NAMESPACE {

/// A coordinate in a sorted grid's folded units.
HWY_INLINE hn::Vec<Words> folded(const std::uint32_t* coordinates, const GridAxis& axis) {
  const Words u;
  return hn::ShiftRight<16>(hn::Mul(hn::LoadU(u, coordinates), hn::Set(u, axis.folds)));
}

HWY_INLINE hn::Vec<Words> cell_at(hn::Vec<Words> units, const GridAxis& axis) {
  return hn::ShiftRight<16>(hn::Mul(units, hn::Set(Words(), axis.cells)));
}

inline void find_cells(const Asteroids& asteroids, const GridAxes& grid,
                       std::uint32_t* HWY_RESTRICT cells) {
  const Words u;
  const GridAxes axes = grid;
  const std::array lanes = {asteroids.position.lane(0), asteroids.position.lane(1),
                            asteroids.position.lane(2)};
  for (std::size_t i = 0, extent = asteroids.extent(); i < extent; i += hn::Lanes(u)) {
    const auto along = [&](int axis) HWY_ATTR {
      return cell_at(folded(lanes[axis] + i, axes[axis]), axes[axis]);
    };
    const auto row = hn::Add(hn::Mul(along(2), hn::Set(u, axes[1].cells)), along(1));
    hn::StoreU(hn::Add(hn::Mul(row, hn::Set(u, axes[0].cells)), along(0)), u, cells + i);
  }
}

inline void list_usual_rows(const GridAxes& grid, SearchBoxes& boxes) {
  const Words u;
  const auto one = hn::Set(u, 1);
  const auto cells_x = hn::Set(u, grid[0].cells);
  const auto cells_y = hn::Set(u, grid[1].cells);
  const auto cells_z = hn::Set(u, grid[2].cells);
  const auto layer = hn::Mul(cells_x, cells_y);
  const auto next = [&](hn::Vec<Words> cell, hn::Vec<Words> cells) HWY_ATTR {
    return hn::IfThenZeroElse(hn::Eq(hn::Add(cell, one), cells), hn::Add(cell, one));
  };
  for (std::size_t i = 0; i < SearchBoxes::kCapacity; i += hn::Lanes(u)) {
    const auto y = hn::Load(u, boxes.firsts[1].data() + i);
    const auto z = hn::Load(u, boxes.firsts[2].data() + i);
    const auto y0 = hn::Mul(y, cells_x);
    const auto y1 = hn::Mul(next(y, cells_y), cells_x);
    const auto z0 = hn::Mul(z, layer);
    const auto z1 = hn::Mul(next(z, cells_z), layer);
    const auto count_y = hn::Load(u, boxes.counts[1].data() + i);
    const auto count_z = hn::Load(u, boxes.counts[2].data() + i);
    const auto second = hn::IfThenElse(hn::Eq(count_y, one), hn::Add(y0, z1), hn::Add(y1, z0));
    hn::Store(hn::Add(y0, z0), u, boxes.rows[0].data() + i);
    hn::Store(second, u, boxes.rows[1].data() + i);
    hn::Store(hn::Add(y0, z1), u, boxes.rows[2].data() + i);
    hn::Store(hn::Add(y1, z1), u, boxes.rows[3].data() + i);
    const auto usual = hn::Eq(hn::Max(hn::Max(count_y, count_z), hn::Set(u, 2)), hn::Set(u, 2));
    hn::Store(hn::IfThenElseZero(usual, hn::Mul(count_y, count_z)), u, boxes.row_counts.data() + i);
  }
}

inline void find_boxes(const SortedBodies& bodies, const GridAxes& axes, std::size_t first,
                       SearchBoxes& boxes) {
  const Floats f;
  const Words u;
  const float* const radii_m = bodies.radii_m.data() + first;
  for (int along = 0; along < 3; ++along) {
    const GridAxis axis = axes[along];
    const std::uint32_t* const centers = bodies.centers[along].data() + first;
    // The smallest bodies have no lesser ones ahead of them.
    const FloatVec one_sided_m = hn::Set(f, along == 0 ? bodies.smallest_m : 0);
    for (std::size_t i = 0; i < SearchBoxes::kCapacity; i += hn::Lanes(f)) {
      const FloatVec radius_m = hn::LoadU(f, radii_m + i);
      const FloatVec units = hn::Min(
          hn::Add(hn::Mul(radius_m, hn::Set(f, 2 * axis.units_per_metre)), hn::Set(f, 1.0F)),
          hn::Set(f, GridAxis::kUnits));
      const auto behind = hn::BitCast(u, hn::ConvertTo(Ints(), units));
      const auto ahead =
          hn::IfThenElseZero(hn::RebindMask(u, hn::Gt(radius_m, one_sided_m)), behind);
      const auto low = hn::And(hn::Sub(folded(centers + i, axis), behind), hn::Set(u, 0xFFFF));
      const auto first_cell = cell_at(low, axis);
      const auto last_cell = cell_at(hn::Add(low, hn::Add(behind, ahead)), axis);
      const auto count = hn::Add(hn::Sub(last_cell, first_cell), hn::Set(u, 1));
      hn::Store(first_cell, u, boxes.firsts[along].data() + i);
      hn::Store(hn::Min(count, hn::Set(u, axis.cells)), u, boxes.counts[along].data() + i);
    }
  }
  list_usual_rows(axes, boxes);
}

inline void find_contacts(const Space& space, const SortedBodies& bodies, std::span<BodyRun> runs) {
  const hn::CappedTag<float, SortedBodies::kLanes> f;
  const hn::RebindToSigned<decltype(f)> ints;
  const hn::RebindToUnsigned<decltype(f)> words;
  const std::array centers = {bodies.centers[0].data(), bodies.centers[1].data(),
                              bodies.centers[2].data()};
  const float* const radii_m = bodies.radii_m.data();
  const Vec3 metres_per_unit = space.metres_per_unit;
  for (BodyRun& run : runs) {
    const std::size_t own = run.own;
    const auto own_radius = hn::Set(f, radii_m[own]);
    std::uint32_t lanes = 0;
    std::size_t lane = 0;
    do {
      const std::size_t i = run.first + lane;
      const auto offset_along = [&](int axis) HWY_ATTR {
        const auto units =
            hn::Sub(hn::LoadU(words, centers[axis] + i), hn::Set(words, centers[axis][own]));
        return hn::Mul(hn::ConvertTo(f, hn::BitCast(ints, units)),
                       hn::Set(f, metres_per_unit[axis]));
      };
      const auto x = offset_along(0);
      const auto y = offset_along(1);
      const auto z = offset_along(2);
      const auto squared = hn::Add(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), hn::Mul(z, z));
      const auto radius = hn::LoadU(f, radii_m + i);
      const auto reach_m = hn::Add(radius, own_radius);
      const auto own_lane = static_cast<std::int32_t>(own - i);
      const auto earlier = hn::RebindMask(f, hn::Lt(hn::Iota(ints, 0), hn::Set(ints, own_lane)));
      const auto behind = hn::Or(hn::Lt(x, hn::Zero(f)), hn::And(hn::Eq(x, hn::Zero(f)), earlier));
      const auto lesser =
          hn::Or(hn::Lt(radius, own_radius), hn::And(hn::Eq(radius, own_radius), behind));
      lanes |= bits_of(f, hn::And(hn::Lt(squared, hn::Mul(reach_m, reach_m)), lesser)) << lane;
      lane += hn::Lanes(f);
    } while (std::uint64_t{run.lanes} >> lane != 0);
    run.lanes &= lanes;
  }
}

}  // namespace kirkwood::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
