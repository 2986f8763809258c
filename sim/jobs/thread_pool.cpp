#include "sim/jobs/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <system_error>

#include "sim/math/float_mode.hpp"
#include "sim/os/threads.hpp"

namespace kirkwood::sim {
namespace {

class ThreadPool final : public JobSystem {
 public:
  explicit ThreadPool(std::chrono::microseconds stay_awake) : stay_awake_(stay_awake) {}
  ~ThreadPool() override {
    unclaimed_ = kStopping;
    unclaimed_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  void add_helper() {
    helpers_.emplace_back([this] { serve(); });
  }

  std::size_t thread_count() const override { return helpers_.size() + 1; }

  void run(std::size_t count, FunctionRef<void(std::size_t)> job) override {
    if (count == 0) return;
    job_ = &job;
    // The caller keeps job 0, whose memory is still in its cache from the last run.
    unfinished_ = static_cast<int>(count - 1);
    unclaimed_ = static_cast<int>(count - 1);
    unclaimed_.notify_all();
    job(0);
    do_unclaimed_jobs();
    while (const int left = unfinished_) await_change(unfinished_, left);
  }

 private:
  static constexpr int kStopping = -1;

  void await_change(const std::atomic<int>& counter, int value) const {
    using Clock = std::chrono::steady_clock;
    for (const auto end = Clock::now() + stay_awake_; counter == value && Clock::now() < end;)
      std::this_thread::yield();
    counter.wait(value);
  }

  void do_unclaimed_jobs() {
    for (int last = unclaimed_; last > 0;) {
      if (!unclaimed_.compare_exchange_weak(last, last - 1)) continue;
      (*job_)(last);
      if (--unfinished_ == 0) unfinished_.notify_one();
      last = unclaimed_;
    }
  }

  void serve() {
    const StandardFloatMode float_mode;
    while (unclaimed_ != kStopping) {
      await_change(unclaimed_, 0);
      do_unclaimed_jobs();
    }
  }

  const std::chrono::microseconds stay_awake_;
  std::atomic<int> unclaimed_{0};  ///< Jobs 1 to this one are still to be claimed.
  std::atomic<int> unfinished_{0};
  const FunctionRef<void(std::size_t)>* job_ = nullptr;
  std::vector<std::thread> helpers_;
};

}  // namespace

std::unique_ptr<JobSystem> start_thread_pool(std::size_t threads,
                                             std::chrono::microseconds stay_awake) {
  auto pool = std::make_unique<ThreadPool>(stay_awake);
  while (pool->thread_count() < threads) pool->add_helper();
  return pool;
}

std::size_t thread_count_for(const Rules& rules, std::size_t cores) {
  std::size_t threads = cores;
  for (const Level& level : rules.levels) {
    threads = std::min<std::size_t>(threads, level.asteroid_count() / kAsteroidsPerThread);
  }
  return std::max<std::size_t>(threads, 1);
}

std::unique_ptr<JobSystem> thread_pool_for(const Rules& rules) {
  if (thread_count_for(rules, 2) == 1) return nullptr;  // without asking the system
  const std::size_t threads = thread_count_for(rules, os::usable_cores());
  try {
    return threads > 1 ? start_thread_pool(threads) : nullptr;
  } catch (const std::system_error&) {
    return nullptr;  // at a limit on threads
  }
}

}  // namespace kirkwood::sim
