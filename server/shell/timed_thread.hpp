#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "protocol/net/steady_clock.hpp"

namespace kirkwood::server {

using protocol::steady_now;

/// A thread that does a job, sleeps until the time that the job returned, and does it again.
/// If the job throws, as when memory runs out, that is logged and the next time is a second later.
class TimedThread {
 public:
  TimedThread() = default;
  ~TimedThread() { stop(); }

  /// `name` has at most 15 characters, for `top` and debuggers.
  void start(const char* name, std::function<protocol::Time()> job);
  /// On any thread: do the job again now.
  void wake();
  /// On any thread: wakes it, and waits up to `deadline` for it to finish a job.
  bool responds_by(protocol::Time deadline);
  /// On any thread: for how long a job has been due or running; zero while none is.
  protocol::Time overdue_for(protocol::Time now) const;
  /// Has the job done once more, and waits for the thread to end.
  void stop();

 private:
  void run(const std::function<protocol::Time()>& job);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::condition_variable job_done_;
  std::uint64_t jobs_ = 0;
  std::atomic<protocol::Time> due_since_{protocol::kNever};
  bool woken_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace kirkwood::server
