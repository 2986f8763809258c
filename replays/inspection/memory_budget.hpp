#pragma once

// In a container, an allocation never fails: the process is killed. So the threads that verify
// estimate what each needs, and take turns if they do not all fit.

#include <condition_variable>
#include <mutex>

#include "sim/state/world.hpp"

namespace kirkwood::replays {

/// What a thread needs to verify such a match: a stack, a reader and a world.
inline std::uint64_t bytes_to_verify(const sim::Rules& rules) {
  return 12'000'000 + std::uint64_t{600} * sim::capacities_of(rules).asteroids;
}

class MemoryBudget {
 public:
  explicit MemoryBudget(std::uint64_t bytes) : bytes_(bytes) {}

  /// Memory for one thread or more, until it is destroyed.
  class Share {
   public:
    /// Waits until one thread fits, or nobody else has a share. Then takes as many as fit.
    Share(MemoryBudget& budget, std::uint64_t bytes_each, std::size_t most_threads)
        : budget_(budget) {
      std::unique_lock lock(budget.mutex_);
      budget.freed_.wait(
          lock, [&] { return budget.taken_ == 0 || budget.taken_ + bytes_each <= budget.bytes_; });
      while (threads_ < most_threads &&
             budget.taken_ + (threads_ + 1) * bytes_each <= budget.bytes_)
        ++threads_;
      bytes_ = threads_ * bytes_each;
      budget.taken_ += bytes_;
    }
    ~Share() {
      const std::lock_guard lock(budget_.mutex_);
      budget_.taken_ -= bytes_;
      budget_.freed_.notify_all();
    }
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;

    std::size_t threads() const { return threads_; }

   private:
    MemoryBudget& budget_;
    std::size_t threads_ = 1;
    std::uint64_t bytes_ = 0;
  };

 private:
  const std::uint64_t bytes_;
  std::uint64_t taken_ = 0;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace kirkwood::replays
