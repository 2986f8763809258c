// The kernels of `Scan`.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(KIRKWOOD_KERNELS_SCANNING) == defined(HWY_TARGET_TOGGLE)
#ifdef KIRKWOOD_KERNELS_SCANNING
#undef KIRKWOOD_KERNELS_SCANNING
#else
#define KIRKWOOD_KERNELS_SCANNING
#endif

#include <algorithm>

#include "sim/physics/kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace kirkwood::sim::HWY_NAMESPACE {

/// A bit for each live slot of the block that is within reach. `extra_m` adds to that, by slot.
template <class Extra>
HWY_INLINE std::uint64_t block_within(const Asteroids& asteroids, const Space& space, Slot block,
                                      const Sphere& area, Extra extra_m) {
  const Floats f;
  const Words u;
  const std::size_t end = std::min(block + Pool::kPadding, asteroids.extent());
  // A little more, to allow for rounding in positions and in their strides.
  const FloatVec area_m = hn::Set(f, area.radius_m * 1.001F + 0.02F);
  std::uint64_t bits = 0;
  for (std::size_t i = block; i < end; i += hn::Lanes(f)) {
    const auto offset_along = [&](int axis) HWY_ATTR {
      const auto units =
          hn::Sub(hn::Load(u, asteroids.position.lane(axis) + i), hn::Set(u, area.center[axis]));
      return hn::Mul(hn::ConvertTo(f, hn::BitCast(Ints(), units)),
                     hn::Set(f, space.metres_per_unit[axis]));
    };
    const FloatVec x = offset_along(0);
    const FloatVec y = offset_along(1);
    const FloatVec z = offset_along(2);
    const FloatVec radius_m = hn::Load(f, asteroids.radius_m.data() + i);
    const FloatVec reach_m = hn::Add(hn::Add(radius_m, area_m), extra_m(i));
    const auto is_near = hn::Lt(sum_of_products(x, x, y, y, z, z), hn::Mul(reach_m, reach_m));
    const auto is_live = hn::Gt(radius_m, hn::Zero(f));
    bits |= std::uint64_t{bits_of(f, hn::And(is_near, is_live))} << (i - block);
  }
  return bits;
}

inline std::uint64_t scan_near(const Asteroids& asteroids, const Space& space, Slot block,
                               const Sphere& area) {
  return block_within(asteroids, space, block, area,
                      [](std::size_t /*slot*/) HWY_ATTR { return hn::Zero(Floats()); });
}

inline std::uint64_t scan_closing(const Asteroids& asteroids, const Space& space, Slot block,
                                  const Sphere& area, Vec3 velocity, float seconds) {
  return block_within(asteroids, space, block, area, [&](std::size_t slot) HWY_ATTR {
    const Floats f;
    const auto along = [&](int axis) HWY_ATTR {
      return hn::Sub(hn::Load(f, asteroids.velocity.lane(axis) + slot), hn::Set(f, velocity[axis]));
    };
    const FloatVec x = along(0);
    const FloatVec y = along(1);
    const FloatVec z = along(2);
    return hn::Mul(hn::Sqrt(sum_of_products(x, x, y, y, z, z)), hn::Set(f, seconds));
  });
}

}  // namespace kirkwood::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
