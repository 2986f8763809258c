#pragma once

// The simulation starts no thread. A caller that has cores to spare lends it a job system, and a
// tick's longest loops are then cut into one job for each thread:
//
//   const std::unique_ptr<JobSystem> jobs = start_thread_pool(4);
//   Simulation simulation(rules, {.jobs = jobs.get()});
//
// The result is the same for any number of threads. sim/jobs/ has the usual implementation.

#include <cstddef>

#include "sim/base/function_ref.hpp"

namespace kirkwood::sim {

class JobSystem {
 public:
  virtual ~JobSystem() = default;

  /// How many jobs can run at once, the caller's thread included. At least 1, and never changes.
  virtual std::size_t thread_count() const = 0;

  /// Calls `job(0)` to `job(count - 1)` in any order, perhaps at once, in the standard float mode.
  /// Returns when all of them have. Does not allocate.
  virtual void run(std::size_t count, FunctionRef<void(std::size_t)> job) = 0;
};

}  // namespace kirkwood::sim
