#pragma once

#include <memory>
#include <optional>

#include "sim/base/job_system.hpp"
#include "sim/physics/physics.hpp"

namespace kirkwood::sim {

struct Kernels;

/// How the pairs of asteroids that touch are found; see fast_physics.cpp.
enum class BroadPhase : std::uint8_t { Cheaper, Courses, Sorting };

/// Ways to compute a tick. None of them changes its result.
struct PhysicsOptions {
  const Kernels* kernels = nullptr;  ///< Null for the best that the CPU has.
  BroadPhase broad_phase = BroadPhase::Cheaper;
  /// Room for candidate pairs, at least 1; by default enough for all but packed worlds.
  std::optional<std::size_t> scratch_pairs;
  JobSystem* jobs = nullptr;  ///< Borrowed. Null for one thread.
};

/// The fast path, sized for `world`. It serves that world alone.
std::unique_ptr<Physics> make_fast_physics(const World& world, const PhysicsOptions& options = {});

}  // namespace kirkwood::sim
