#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "sim/state/pools.hpp"

namespace kirkwood::sim {

/// Spheres as arrays, padded like a pool's. A radius of 0 means that there is none.
struct SphereArrays {
  std::array<const std::uint32_t*, 3> center;
  const float* radius_m;
};

/// The loops that run over every asteroid, compiled for one instruction set.
struct Kernels {
  std::string_view name;

  void (*integrate)(Asteroids& asteroids, const Space& space);

  /// Lists, in rising order, the slots below `extent` whose body is not inside its envelope, and
  /// those with an envelope and no body. Returns how many.
  std::size_t (*find_escaped)(const SphereArrays& bodies, const SphereArrays& envelopes,
                              Slot extent, const Space& space, Slot* escaped);

  /// Lists each i below `count` for which bodies a[i] and b[i] touch. Returns how many.
  /// `a` and `b` must be padded with valid slots.
  std::size_t (*find_touching)(const SphereArrays& bodies, const Slot* a, const Slot* b,
                               std::size_t count, const Space& space, std::uint32_t* touching);
};

/// The kernels that this CPU can run, best first. The last is named "scalar".
std::span<const Kernels> available_kernels();

/// Null unless `name`, in any case, is "best" or one of the available kernels' names.
const Kernels* find_kernels(std::string_view name);

}  // namespace kirkwood::sim
