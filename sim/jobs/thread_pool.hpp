#pragma once

#include <memory>

#include "sim/base/job_system.hpp"
#include "sim/rules/rules.hpp"

namespace kirkwood::sim {

/// From this many asteroids on, two threads make a tick faster; see docs/performance.md.
constexpr Count kTwoThreadAsteroids = 300'000;

/// A job system of the caller's thread and `threads - 1` others, which sleep between runs. If they
/// are slow to wake, as on a busy machine, the caller does their jobs too. It serves one caller at
/// a time.
std::unique_ptr<JobSystem> start_thread_pool(std::size_t threads);

/// A pool of two threads if the match is large enough to gain, and the process can have a second
/// thread and core. Otherwise null.
std::unique_ptr<JobSystem> thread_pool_for(const Rules& rules);

}  // namespace kirkwood::sim
