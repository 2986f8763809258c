#pragma once

#include <memory>
#include <optional>

#include "sim/base/job_system.hpp"
#include "sim/physics/physics.hpp"

namespace kirkwood::sim {

struct Kernels;

/// Ways to compute a tick. None of them changes its result.
struct PhysicsOptions {
  const Kernels* kernels = nullptr;  ///< Null for the best that the CPU has.
  /// Room for candidate pairs, at least 1; by default enough for all but packed worlds.
  std::optional<std::size_t> scratch_pairs;
  JobSystem* jobs = nullptr;  ///< Borrowed. Null for one thread.
};

/// The fast path, sized for `world`. It serves any world with the same rules.
std::unique_ptr<Physics> make_fast_physics(const World& world, const PhysicsOptions& options = {});

}  // namespace kirkwood::sim
