// The kernels that move, tumble and cool the asteroids.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(KIRKWOOD_KERNELS_MOTION) == defined(HWY_TARGET_TOGGLE)
#ifdef KIRKWOOD_KERNELS_MOTION
#undef KIRKWOOD_KERNELS_MOTION
#else
#define KIRKWOOD_KERNELS_MOTION
#endif

#include "sim/physics/kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace kirkwood::sim::HWY_NAMESPACE {

inline void advance(std::uint32_t* HWY_RESTRICT position, const float* HWY_RESTRICT velocity,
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

inline void tumble_all(Asteroids& asteroids, SlotRange range) {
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

inline void cool(float* HWY_RESTRICT heat, const float* HWY_RESTRICT rate, SlotRange range) {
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

inline void integrate(Asteroids& asteroids, const Space& space, SlotRange range) {
  for (int axis = 0; axis < 3; ++axis) {
    advance(asteroids.position.lane(axis), asteroids.velocity.lane(axis), range,
            space.stride_per_mps[axis]);
  }
  tumble_all(asteroids, range);
  cool(asteroids.heat.data(), asteroids.heat_rate.data(), range);
}

}  // namespace kirkwood::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
