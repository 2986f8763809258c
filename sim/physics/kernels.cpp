#include "sim/physics/kernels.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

// Highway compiles this file once for each instruction set, the scalar one included.
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/physics/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kirkwood::sim::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Each expression here keeps the order of operations of its twin in sim/math, and none may use
// MulAdd or an approximate reciprocal.
using Floats = hn::CappedTag<float, 16>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using FloatVec = hn::Vec<Floats>;

HWY_INLINE FloatVec sum_of_products(FloatVec a, FloatVec b, FloatVec c, FloatVec d, FloatVec e,
                                    FloatVec f) {
  return hn::Add(hn::Add(hn::Mul(a, b), hn::Mul(c, d)), hn::Mul(e, f));
}

/// A bit for each lane, of up to 32.
template <class D>
HWY_INLINE std::uint32_t bits_of(D d, hn::Mask<D> mask) {
  std::uint64_t bits = 0;  // Reading it from an array of bytes would stall on the store.
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<std::uint32_t>(bits);
}

void advance(std::uint32_t* HWY_RESTRICT position, const float* HWY_RESTRICT velocity,
             SlotRange range, float stride_per_mps) {
  const Floats f;
  const Words u;
  const FloatVec scale = hn::Set(f, stride_per_mps);
  const FloatVec most = hn::Set(f, kMaxMoveUnits);
  const FloatVec least = hn::Set(f, -kMaxMoveUnits);
  for (std::size_t i = range.first; i < range.end; i += hn::Lanes(f)) {
    const FloatVec units = hn::Min(hn::Max(hn::Mul(hn::Load(f, velocity + i), scale), least), most);
    const auto stride = hn::BitCast(u, hn::ConvertTo(Ints(), units));
    hn::Store(hn::Add(hn::Load(u, position + i), stride), u, position + i);
  }
}

void tumble_all(Asteroids& asteroids, SlotRange range) {
  const Floats f;
  const FloatVec half_tick = hn::Set(f, 0.5F * kTickSeconds);
  const std::array spin = {asteroids.spin.lane(0), asteroids.spin.lane(1), asteroids.spin.lane(2)};
  const std::array q = {asteroids.orientation.lane(0), asteroids.orientation.lane(1),
                        asteroids.orientation.lane(2), asteroids.orientation.lane(3)};
  for (std::size_t i = range.first; i < range.end; i += hn::Lanes(f)) {
    const FloatVec hx = hn::Mul(hn::Load(f, spin[0] + i), half_tick);
    const FloatVec hy = hn::Mul(hn::Load(f, spin[1] + i), half_tick);
    const FloatVec hz = hn::Mul(hn::Load(f, spin[2] + i), half_tick);
    const FloatVec qx = hn::Load(f, q[0] + i);
    const FloatVec qy = hn::Load(f, q[1] + i);
    const FloatVec qz = hn::Load(f, q[2] + i);
    const FloatVec qw = hn::Load(f, q[3] + i);
    const FloatVec x =
        hn::Add(qx, hn::Add(hn::Mul(hx, qw), hn::Sub(hn::Mul(hy, qz), hn::Mul(hz, qy))));
    const FloatVec y =
        hn::Add(qy, hn::Add(hn::Mul(hy, qw), hn::Sub(hn::Mul(hz, qx), hn::Mul(hx, qz))));
    const FloatVec z =
        hn::Add(qz, hn::Add(hn::Mul(hz, qw), hn::Sub(hn::Mul(hx, qy), hn::Mul(hy, qx))));
    const FloatVec w = hn::Sub(qw, sum_of_products(hx, qx, hy, qy, hz, qz));
    const FloatVec size = hn::Sqrt(hn::Add(sum_of_products(x, x, y, y, z, z), hn::Mul(w, w)));
    const FloatVec scale = hn::Div(hn::Set(f, 1.0F), size);
    hn::Store(hn::Mul(x, scale), f, q[0] + i);
    hn::Store(hn::Mul(y, scale), f, q[1] + i);
    hn::Store(hn::Mul(z, scale), f, q[2] + i);
    hn::Store(hn::Mul(w, scale), f, q[3] + i);
  }
}

void cool(float* HWY_RESTRICT heat, const float* HWY_RESTRICT rate, SlotRange range) {
  const Floats f;
  for (std::size_t i = range.first; i < range.end; i += hn::Lanes(f)) {
    const FloatVec before = hn::Load(f, heat + i);
    if (hn::AllTrue(hn::RebindToSigned<Floats>(),
                    hn::Eq(hn::BitCast(Ints(), before), hn::Zero(Ints())))) {
      continue;  // Nearly all are cold, and then need no memory traffic.
    }
    const FloatVec left = hn::Sub(before, hn::Mul(hn::Load(f, rate + i), hn::Set(f, kTickSeconds)));
    hn::Store(hn::IfThenElseZero(hn::Gt(left, hn::Zero(f)), left), f, heat + i);
  }
}

void integrate(Asteroids& asteroids, const Space& space, SlotRange range) {
  for (int axis = 0; axis < 3; ++axis) {
    advance(asteroids.position.lane(axis), asteroids.velocity.lane(axis), range,
            space.stride_per_mps[axis]);
  }
  tumble_all(asteroids, range);
  cool(asteroids.heat.data(), asteroids.heat_rate.data(), range);
}

std::size_t find_due(const DueTicks& ticks, Slot extent, ShortTick now, Slot* HWY_RESTRICT due) {
  const hn::CappedTag<std::uint8_t, 32> bytes;
  const std::uint8_t* const low = ticks.low.data();
  const std::uint8_t* const high = ticks.high.data();
  const auto now_low = hn::Set(bytes, static_cast<std::uint8_t>(now));
  const auto now_high = hn::Set(bytes, static_cast<std::uint8_t>(now >> 8U));
  std::size_t count = 0;
  for (std::size_t first = 0; first < extent; first += Pool::kPadding) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < Pool::kPadding; i += hn::Lanes(bytes)) {
      const auto matches = hn::And(hn::Eq(hn::LoadU(bytes, low + first + i), now_low),
                                   hn::Eq(hn::LoadU(bytes, high + first + i), now_high));
      bits |= std::uint64_t{bits_of(bytes, matches)} << i;
    }
    for (; bits != 0; bits &= bits - 1) {
      const std::size_t slot = first + hwy::Num0BitsBelowLS1Bit_Nonzero64(bits);
      if (slot < extent) due[count++] = static_cast<Slot>(slot);
    }
  }
  return count;
}

// The same test as `earliest_meeting`, by the point of closest approach.
std::uint64_t find_meetings(const Space& space, const CoursePairs& pairs, std::size_t count,
                            ShortTick now) {
  const Floats f;
  const Words u;
  std::uint64_t meetings = 0;
  for (std::size_t i = 0; i < count; i += hn::Lanes(f)) {
    const FloatVec ticks = hn::ConvertTo(f, hn::Load(Ints(), pairs.ticks.data() + i));
    const auto metres = [&](hn::Vec<Words> units, int axis) HWY_ATTR {
      return hn::Mul(hn::ConvertTo(f, hn::BitCast(Ints(), units)),
                     hn::Set(f, space.metres_per_unit[axis]));
    };
    const auto offset = [&](int axis) HWY_ATTR {
      const auto moved = hn::Mul(hn::Load(u, pairs.strides[axis].data() + i), hn::Set(u, now));
      return metres(hn::Add(hn::Load(u, pairs.origins[axis].data() + i), moved), axis);
    };
    const auto travel = [&](int axis) HWY_ATTR {
      return hn::Mul(metres(hn::Load(u, pairs.strides[axis].data() + i), axis), ticks);
    };
    const FloatVec ox = offset(0);
    const FloatVec oy = offset(1);
    const FloatVec oz = offset(2);
    const FloatVec tx = travel(0);
    const FloatVec ty = travel(1);
    const FloatVec tz = travel(2);
    const FloatVec far_x = hn::Add(hn::Abs(ox), hn::Abs(tx));
    const FloatVec far_y = hn::Add(hn::Abs(oy), hn::Abs(ty));
    const FloatVec far_z = hn::Add(hn::Abs(oz), hn::Abs(tz));
    const FloatVec reach = hn::Add(
        hn::Mul(hn::Load(f, pairs.radii_m.data() + i), hn::Set(f, kMeetingScale)),
        hn::Add(hn::Mul(hn::Add(hn::Add(far_x, far_y), far_z), hn::Set(f, kMeetingSlackPerM)),
                hn::Set(f, kMeetingSlackM)));
    const auto goes_round = [&](FloatVec farthest, int axis) HWY_ATTR {
      return hn::Ge(hn::Add(farthest, reach), hn::Set(f, space.size_m[axis] / 2));
    };
    const FloatVec length = hn::Max(sum_of_products(tx, tx, ty, ty, tz, tz), hn::Set(f, 1e-12F));
    const FloatVec along = hn::Div(hn::Neg(sum_of_products(ox, tx, oy, ty, oz, tz)), length);
    const FloatVec closest = hn::Min(hn::Max(along, hn::Zero(f)), hn::Set(f, 1.0F));
    const FloatVec x = hn::Add(ox, hn::Mul(tx, closest));
    const FloatVec y = hn::Add(oy, hn::Mul(ty, closest));
    const FloatVec z = hn::Add(oz, hn::Mul(tz, closest));
    const auto meets = hn::Le(sum_of_products(x, x, y, y, z, z), hn::Mul(reach, reach));
    const auto wraps =
        hn::Or(hn::Or(goes_round(far_x, 0), goes_round(far_y, 1)), goes_round(far_z, 2));
    meetings |= std::uint64_t{bits_of(f, hn::Or(meets, wraps))} << i;
  }
  return count < CoursePairs::kCapacity ? meetings & ((std::uint64_t{1} << count) - 1) : meetings;
}

// Highway's Compress would list the lanes of a mask, but version 1.0 copies a table of 1 kB for
// each call. So the two searches below gather their masks as bits, and list those afterwards.

std::size_t find_touching(const Probe& probe, std::span<const Bucket* const> buckets,
                          Slot* HWY_RESTRICT found) {
  constexpr std::size_t kBucketsPerWord = 64 / Bucket::kLanes;
  const hn::CappedTag<float, Bucket::kLanes> f;
  const hn::RebindToSigned<decltype(f)> ints;
  const hn::Rebind<std::int16_t, decltype(f)> shorts;
  const Probe own = probe;
  std::size_t count = 0;
  for (std::size_t first = 0; first < buckets.size(); first += kBucketsPerWord) {
    std::uint64_t bits = 0;
    for (std::size_t index = std::min(kBucketsPerWord, buckets.size() - first); index-- > 0;) {
      const Bucket& bucket = *buckets[first + index];
      bits <<= Bucket::kLanes;
      for (std::size_t i = 0; i < Bucket::kLanes; i += hn::Lanes(f)) {
        const auto squared_along = [&](int axis) HWY_ATTR {
          const auto units = hn::Sub(hn::LoadU(shorts, bucket.centers[axis].data() + i),
                                     hn::Set(shorts, own.center[axis]));
          const auto offset_m = hn::Mul(hn::ConvertTo(f, hn::PromoteTo(ints, units)),
                                        hn::Set(f, own.metres_per_unit[axis]));
          return hn::Mul(offset_m, offset_m);
        };
        const auto squared = hn::Add(hn::Add(squared_along(0), squared_along(1)), squared_along(2));
        const auto reach_m =
            hn::Add(hn::Load(f, bucket.radii_m.data() + i), hn::Set(f, own.radius_m));
        bits |= bits_of(f, hn::Lt(squared, hn::Mul(reach_m, hn::Abs(reach_m)))) << i;
      }
    }
    for (; bits != 0; bits &= bits - 1) {
      const std::size_t bit = hwy::Num0BitsBelowLS1Bit_Nonzero64(bits);
      found[count++] = buckets[first + bit / Bucket::kLanes]->slots[bit % Bucket::kLanes];
    }
  }
  return count;
}

/// A coordinate in a sorted grid's folded units.
HWY_INLINE hn::Vec<Words> folded(const std::uint32_t* coordinates, const GridAxis& axis) {
  const Words u;
  return hn::ShiftRight<16>(hn::Mul(hn::LoadU(u, coordinates), hn::Set(u, axis.folds)));
}

HWY_INLINE hn::Vec<Words> cell_at(hn::Vec<Words> units, const GridAxis& axis) {
  return hn::ShiftRight<16>(hn::Mul(units, hn::Set(Words(), axis.cells)));
}

void find_cells(const Asteroids& asteroids, const GridAxes& grid,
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

void list_usual_rows(const GridAxes& grid, SearchBoxes& boxes) {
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

void find_boxes(const SortedBodies& bodies, const GridAxes& axes, std::size_t first,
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

void find_contacts(const Space& space, const SortedBodies& bodies, std::span<BodyRun> runs) {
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

Kernels kernels() {
  const bool scalar = HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128;
  return {scalar ? "scalar" : hwy::TargetName(HWY_TARGET),
          integrate,
          find_due,
          find_meetings,
          find_touching,
          find_cells,
          find_boxes,
          find_contacts};
}

}  // namespace kirkwood::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kirkwood::sim {
namespace {

HWY_EXPORT(kernels);

std::vector<Kernels> list_kernels() {
  // With a single target, as in WebAssembly, Highway's table has no entry for the others.
  if constexpr (std::size(HWY_DISPATCH_TABLE(kernels)) == 1)
    return {HWY_STATIC_DISPATCH(kernels)()};
  std::vector<Kernels> list;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    // A ChosenTarget of our own selects an entry without touching Highway's global choice.
    hwy::ChosenTarget chosen;
    chosen.Update(target);
    list.push_back(HWY_DISPATCH_TABLE(kernels)[chosen.GetIndex()]());
  }
  return list;
}

bool same_word(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  });
}

}  // namespace

std::span<const Kernels> available_kernels() {
  static const std::vector<Kernels> list = list_kernels();
  return list;
}

const Kernels* find_kernels(std::string_view name) {
  for (const Kernels& each : available_kernels()) {
    if (same_word(name, "best") || same_word(name, each.name)) return &each;
  }
  return nullptr;
}

}  // namespace kirkwood::sim
#endif
