#pragma once

#include <chrono>
#include <memory>

#include "sim/base/job_system.hpp"
#include "sim/rules/rules.hpp"

namespace kirkwood::sim {

/// A match gets a thread for each so many asteroids; see docs/performance.md.
constexpr Count kAsteroidsPerThread = 150'000;

/// A job system of the caller's thread and `threads - 1` others, which sleep between runs. If they
/// are slow to wake, as on a busy machine, the caller does their jobs too. It serves one caller at
/// a time. For runs that are too short to be worth a wake-up, they can stay awake for a while.
std::unique_ptr<JobSystem> start_thread_pool(std::size_t threads,
                                             std::chrono::microseconds stay_awake = {});

/// As many threads as the match's smallest level gains from, and at most one for each core.
std::size_t thread_count_for(const Rules& rules, std::size_t cores);

/// A pool of that many. Null if it is one, or if the process cannot have more threads.
std::unique_ptr<JobSystem> thread_pool_for(const Rules& rules);

}  // namespace kirkwood::sim
