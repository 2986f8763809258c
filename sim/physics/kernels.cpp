#include "sim/physics/kernels.hpp"

#include <algorithm>
#include <cctype>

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
using FloatVec = hn::Vec<Floats>;
using IntVec = hn::Vec<Ints>;

HWY_INLINE const std::int32_t* as_signed(const std::uint32_t* values) {
  return reinterpret_cast<const std::int32_t*>(values);
}

HWY_INLINE FloatVec sum_of_products(FloatVec a, FloatVec b, FloatVec c, FloatVec d, FloatVec e,
                                    FloatVec f) {
  return hn::Add(hn::Add(hn::Mul(a, b), hn::Mul(c, d)), hn::Mul(e, f));
}

HWY_INLINE FloatVec metres_between(IntVec from, IntVec to, float metres_per_unit) {
  const hn::RebindToUnsigned<Floats> u;
  const IntVec units = hn::BitCast(Ints(), hn::Sub(hn::BitCast(u, to), hn::BitCast(u, from)));
  return hn::Mul(hn::ConvertTo(Floats(), units), hn::Set(Floats(), metres_per_unit));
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

void advance(std::uint32_t* HWY_RESTRICT position, const float* HWY_RESTRICT velocity, Slot extent,
             float stride_per_mps) {
  const Floats f;
  const hn::RebindToUnsigned<Floats> u;
  const FloatVec scale = hn::Set(f, stride_per_mps);
  const FloatVec most = hn::Set(f, kMaxMoveUnits);
  const FloatVec least = hn::Set(f, -kMaxMoveUnits);
  for (std::size_t i = 0; i < extent; i += hn::Lanes(f)) {
    const FloatVec units = hn::Min(hn::Max(hn::Mul(hn::Load(f, velocity + i), scale), least), most);
    const auto stride = hn::BitCast(u, hn::ConvertTo(Ints(), units));
    hn::Store(hn::Add(hn::Load(u, position + i), stride), u, position + i);
  }
}

void tumble_all(Asteroids& asteroids) {
  const Floats f;
  const FloatVec half_tick = hn::Set(f, 0.5F * kTickSeconds);
  const std::array spin = {asteroids.spin.lane(0), asteroids.spin.lane(1), asteroids.spin.lane(2)};
  const std::array q = {asteroids.orientation.lane(0), asteroids.orientation.lane(1),
                        asteroids.orientation.lane(2), asteroids.orientation.lane(3)};
  const std::size_t extent = asteroids.extent();
  for (std::size_t i = 0; i < extent; i += hn::Lanes(f)) {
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

void cool(float* HWY_RESTRICT heat, const float* HWY_RESTRICT rate, Slot extent) {
  const Floats f;
  for (std::size_t i = 0; i < extent; i += hn::Lanes(f)) {
    const FloatVec before = hn::Load(f, heat + i);
    if (hn::AllTrue(hn::RebindToSigned<Floats>(),
                    hn::Eq(hn::BitCast(Ints(), before), hn::Zero(Ints())))) {
      continue;  // Nearly all are cold, and then need no memory traffic.
    }
    const FloatVec left = hn::Sub(before, hn::Mul(hn::Load(f, rate + i), hn::Set(f, kTickSeconds)));
    hn::Store(hn::IfThenElseZero(hn::Gt(left, hn::Zero(f)), left), f, heat + i);
  }
}

void integrate(Asteroids& asteroids, const Space& space) {
  for (int axis = 0; axis < 3; ++axis) {
    advance(asteroids.position.lane(axis), asteroids.velocity.lane(axis), asteroids.extent(),
            space.stride_per_mps[axis]);
  }
  tumble_all(asteroids);
  cool(asteroids.heat.data(), asteroids.heat_rate.data(), asteroids.extent());
}

HWY_INLINE FloatVec gap_at(const SphereArrays& a, const SphereArrays& b, int axis, std::size_t i,
                           Vec3 scale) {
  return metres_between(hn::LoadU(Ints(), as_signed(a.center[axis]) + i),
                        hn::LoadU(Ints(), as_signed(b.center[axis]) + i), scale[axis]);
}

std::size_t find_escaped(const SphereArrays& bodies, const SphereArrays& envelopes, Slot extent,
                         const Space& space, Slot* HWY_RESTRICT escaped) {
  const Floats f;
  const FloatVec zero = hn::Zero(f);
  const Vec3 scale = space.metres_per_unit;
  std::size_t count = 0;
  for (std::size_t i = 0; i < extent; i += hn::Lanes(f)) {
    const FloatVec x = gap_at(bodies, envelopes, 0, i, scale);
    const FloatVec y = gap_at(bodies, envelopes, 1, i, scale);
    const FloatVec z = gap_at(bodies, envelopes, 2, i, scale);
    const FloatVec radius = hn::LoadU(f, bodies.radius_m + i);
    const FloatVec envelope = hn::LoadU(f, envelopes.radius_m + i);
    const FloatVec slack = hn::Sub(envelope, radius);
    const auto outside = hn::Gt(sum_of_products(x, x, y, y, z, z), hn::Mul(slack, hn::Abs(slack)));
    const auto live = hn::Gt(radius, zero);
    const auto found = hn::Or(hn::And(live, outside), hn::AndNot(live, hn::Gt(envelope, zero)));
    if (!hn::AllFalse(f, found)) count += append_lanes(found, i, extent, escaped + count);
  }
  return count;
}

HWY_INLINE FloatVec gap_between(const SphereArrays& bodies, int axis, IntVec a, IntVec b,
                                Vec3 scale) {
  const std::int32_t* center = as_signed(bodies.center[axis]);
  return metres_between(hn::GatherIndex(Ints(), center, a), hn::GatherIndex(Ints(), center, b),
                        scale[axis]);
}

std::size_t find_touching(const SphereArrays& bodies, const Slot* a, const Slot* b,
                          std::size_t count, const Space& space,
                          std::uint32_t* HWY_RESTRICT touching) {
  const Floats f;
  const Vec3 scale = space.metres_per_unit;
  std::size_t found = 0;
  for (std::size_t i = 0; i < count; i += hn::Lanes(f)) {
    const IntVec first = hn::LoadU(Ints(), as_signed(a) + i);
    const IntVec second = hn::LoadU(Ints(), as_signed(b) + i);
    const FloatVec x = gap_between(bodies, 0, first, second, scale);
    const FloatVec y = gap_between(bodies, 1, first, second, scale);
    const FloatVec z = gap_between(bodies, 2, first, second, scale);
    const FloatVec reach = hn::Add(hn::GatherIndex(f, bodies.radius_m, first),
                                   hn::GatherIndex(f, bodies.radius_m, second));
    const auto near = hn::Lt(sum_of_products(x, x, y, y, z, z), hn::Mul(reach, reach));
    if (!hn::AllFalse(f, near)) found += append_lanes(near, i, count, touching + found);
  }
  return found;
}

Kernels kernels() {
  const bool scalar = HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128;
  return {scalar ? "scalar" : hwy::TargetName(HWY_TARGET), integrate, find_escaped, find_touching};
}

}  // namespace kirkwood::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kirkwood::sim {
namespace {

HWY_EXPORT(kernels);

std::vector<Kernels> list_kernels() {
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
