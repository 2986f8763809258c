#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "sim/os/clock.hpp"

namespace kirkwood::os {

/// A thread that does a job, sleeps until the time that the job returned, and does it again.
class TimedThread {
 public:
  /// A reading of `steady_now`. The largest stands for "not until it is woken".
  using Time = std::chrono::nanoseconds;

  TimedThread() = default;
  ~TimedThread() { stop(); }

  /// `name` has at most 15 characters, for `top` and debuggers.
  void start(const char* name, std::function<Time()> job);
  /// On any thread: do the job again now.
  void wake();
  /// On any thread: wakes it, and waits up to `deadline` for it to finish a job.
  bool responds_by(Time deadline);
  /// On any thread: for how long a job has been due or running; zero while none is.
  Time overdue_for(Time now) const;
  /// Has the job done once more, and waits for the thread to end.
  void stop();

 private:
  void run(const std::function<Time()>& job);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::condition_variable job_done_;
  std::uint64_t jobs_ = 0;
  std::atomic<Time> due_since_{Time::max()};
  bool woken_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace kirkwood::os
