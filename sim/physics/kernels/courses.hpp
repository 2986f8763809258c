// The kernels of `CourseBroadPhase`.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(KIRKWOOD_KERNELS_COURSES) == defined(HWY_TARGET_TOGGLE)
#ifdef KIRKWOOD_KERNELS_COURSES
#undef KIRKWOOD_KERNELS_COURSES
#else
#define KIRKWOOD_KERNELS_COURSES
#endif

#include <algorithm>

#include "sim/physics/kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace kirkwood::sim::HWY_NAMESPACE {

inline std::size_t find_due(const DueTicks& ticks, Slot extent, ShortTick now,
                            Slot* HWY_RESTRICT due) {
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
inline std::uint64_t find_meetings(const Space& space, const CoursePairs& pairs, std::size_t count,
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

inline std::size_t find_touching(const Probe& probe, std::span<const Bucket* const> buckets,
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

}  // namespace kirkwood::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
