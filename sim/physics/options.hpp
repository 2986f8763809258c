#pragma once

#include <memory>
#include <optional>

#include "sim/physics/physics.hpp"

namespace kirkwood::sim {

struct Kernels;

/// A second thread for a tick's longest loops. The simulation starts none of its own.
class Partner {
 public:
  virtual ~Partner() = default;

  /// Calls `work(0)` and `work(1)`, perhaps at once, in the standard float mode, and returns when
  /// both have. Does not allocate.
  virtual void share(FunctionRef<void(int)> work) = 0;
};

/// Ways to compute a tick. None of them changes its result.
struct PhysicsOptions {
  const Kernels* kernels = nullptr;  ///< Null for the best that the CPU has.
  /// Room for candidate pairs, at least 1; by default enough for all but packed worlds.
  std::optional<std::size_t> scratch_pairs;
  Partner* partner = nullptr;  ///< Borrowed. Null for one thread.
};

/// The fast path, sized for `world`. It serves any world with the same rules.
std::unique_ptr<Physics> make_fast_physics(const World& world, const PhysicsOptions& options = {});

}  // namespace kirkwood::sim
