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

/// Appends `first + lane` for each lane that is set. Few are, so this is off the hot path.
HWY_INLINE std::size_t append_lanes(hn::Mask<Floats> mask, std::size_t first, std::size_t end,
                                    std::uint32_t* out) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Floats(), mask, bytes.data());
  std::size_t count = 0;
  for (unsigned bits = bytes[0] | (bytes[1] << 8U); bits != 0; bits &= bits - 1) {
    const std::size_t index = first + hwy::Num0BitsBelowLS1Bit_Nonzero32(bits);
    if (index < end) out[count++] = static_cast<std::uint32_t>(index);
  }
  return count;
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

std::size_t find_moved_proxies(const Asteroids& asteroids, const Courses& courses, ShortTick now,
                               SlotRange range, Slot* HWY_RESTRICT moved) {
  const Floats f;
  const Words u;
  const auto tick = hn::Set(u, now);
  const auto drift_along = [&](int axis, std::size_t i) HWY_ATTR {
    const auto expected = hn::Add(hn::LoadU(u, courses.origins(axis) + i),
                                  hn::Mul(hn::LoadU(u, courses.strides(axis) + i), tick));
    return hn::Xor(expected, hn::Load(u, asteroids.position.lane(axis) + i));
  };
  std::size_t count = 0;
  for (std::size_t i = range.first; i < range.end; i += hn::Lanes(f)) {
    const FloatVec radius = hn::Load(f, asteroids.radius_m.data() + i);
    const auto resized = hn::BitCast(u, hn::Xor(radius, hn::LoadU(f, courses.radii_m() + i)));
    const auto changed =
        hn::Or(hn::Or(drift_along(0, i), drift_along(1, i)), hn::Or(drift_along(2, i), resized));
    const auto left = hn::BitCast(Ints(), hn::Sub(hn::LoadU(u, courses.last_ticks() + i), tick));
    const auto ended =
        hn::And(hn::RebindMask(f, hn::Lt(left, hn::Zero(Ints()))), hn::Gt(radius, hn::Zero(f)));
    const auto off_course = hn::Or(ended, hn::RebindMask(f, hn::Ne(changed, hn::Zero(u))));
    if (!hn::AllFalse(f, off_course))
      count += append_lanes(off_course, i, range.end, moved + count);
  }
  return count;
}

std::size_t find_touching(const Probe& probe, std::span<const Bucket* const> buckets,
                          Slot* HWY_RESTRICT found) {
  const hn::CappedTag<float, Bucket::kLanes> f;
  const hn::RebindToSigned<decltype(f)> ints;
  const hn::RebindToUnsigned<decltype(f)> words;
  const hn::Rebind<std::int16_t, decltype(f)> shorts;
  const Probe own = probe;
  std::size_t count = 0;
  for (const Bucket* bucket : buckets) {
    for (std::size_t i = 0; i < Bucket::kLanes; i += hn::Lanes(f)) {
      auto squared = hn::Zero(f);
      HWY_UNROLL(3)
      for (int axis = 0; axis < 3; ++axis) {
        const auto units = hn::Sub(hn::LoadU(shorts, bucket->centers[axis].data() + i),
                                   hn::Set(shorts, own.center[axis]));
        const auto offset_m = hn::Mul(hn::ConvertTo(f, hn::PromoteTo(ints, units)),
                                      hn::Set(f, own.metres_per_unit[axis]));
        squared = hn::Add(squared, hn::Mul(offset_m, offset_m));
      }
      const auto reach_m =
          hn::Add(hn::Load(f, bucket->radii_m.data() + i), hn::Set(f, own.radius_m));
      const auto touches =
          hn::RebindMask(words, hn::Lt(squared, hn::Mul(reach_m, hn::Abs(reach_m))));
      hn::StoreU(hn::Compress(hn::Load(words, bucket->slots.data() + i), touches), words,
                 found + count);
      count += hn::CountTrue(words, touches);
    }
  }
  return count;
}

Kernels kernels() {
  const bool scalar = HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128;
  return {scalar ? "scalar" : hwy::TargetName(HWY_TARGET), integrate, find_moved_proxies,
          find_touching};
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
