#pragma once

// The simulation starts no thread. A caller that has cores to spare lends it a job system, and a
// tick's longest loops are then cut into one job for each thread:
//
//   const std::unique_ptr<JobSystem> jobs = start_thread_pool(4);
//   Simulation simulation(rules, {.jobs = jobs.get()});
//
// The result is the same for any number of threads. sim/jobs/ has the usual implementation.

#include <cstddef>
#include <span>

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

/// One of several equal parts of a loop, each of which is a job.
struct Part {
  std::size_t index;
  std::size_t count;

  template <class T>
  std::span<T> of(std::span<T> items) const {
    const std::size_t first = items.size() * index / count;
    return items.subspan(first, items.size() * (index + 1) / count - first);
  }
};

/// One for each thread. `jobs` may be null, here and below, for the caller's thread alone.
inline std::size_t part_count(const JobSystem* jobs) {
  return jobs != nullptr ? jobs->thread_count() : 1;
}

inline void in_parts(JobSystem* jobs, FunctionRef<void(Part)> work) {
  if (jobs == nullptr) return work({0, 1});
  const std::size_t count = jobs->thread_count();
  jobs->run(count, [&](std::size_t index) { work({index, count}); });
}

/// Does both, at once if there are threads. A new world's hash and its refreshed physics are such a
/// pair, since each only reads the world.
inline void side_by_side(JobSystem* jobs, FunctionRef<void()> first, FunctionRef<void()> second) {
  if (jobs != nullptr) return jobs->run(2, [&](std::size_t job) { job == 0 ? first() : second(); });
  first();
  second();
}

}  // namespace kirkwood::sim
