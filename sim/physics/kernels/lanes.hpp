// The vector types that the kernels share. Each expression in a kernel keeps the order of
// operations of its twin in sim/math, and none may use MulAdd or an approximate reciprocal.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(KIRKWOOD_KERNELS_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef KIRKWOOD_KERNELS_LANES
#undef KIRKWOOD_KERNELS_LANES
#else
#define KIRKWOOD_KERNELS_LANES
#endif

#include <hwy/highway.h>

#include "sim/physics/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace kirkwood::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using FloatVec = hn::Vec<Floats>;

HWY_INLINE FloatVec sum_of_products(FloatVec a, FloatVec b, FloatVec c, FloatVec d, FloatVec e,
                                    FloatVec f) {
  return hn::Add(hn::Add(hn::Mul(a, b), hn::Mul(c, d)), hn::Mul(e, f));
}

/// A bit for each lane, of up to 32. Highway's Compress would list the lanes of a mask, but version
/// 1.0 copies a table of 1 kB for each call. So the searches gather bits, and list them later.
template <class D>
HWY_INLINE std::uint32_t bits_of(D d, hn::Mask<D> mask) {
  std::uint64_t bits = 0;  // Reading it from an array of bytes would stall on the store.
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<std::uint32_t>(bits);
}

}  // namespace kirkwood::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
