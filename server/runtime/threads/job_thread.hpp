#pragma once

#include <deque>
#include <functional>
#include <mutex>

#include "protocol/net/time.hpp"
#include "sim/os/timed_thread.hpp"

namespace kirkwood::server {

/// A thread that runs jobs in the order in which they were posted, and sleeps when there is none.
/// Those that have not begun when it is destroyed never do.
class JobThread {
 public:
  explicit JobThread(const char* name);
  ~JobThread();

  /// On any thread. Its callers bound the queue: each has at most a job or two for every room.
  void post(std::function<void()> job);

 private:
  protocol::Time run_next();

  std::mutex mutex_;
  std::deque<std::function<void()>> jobs_;
  bool stopping_ = false;
  os::TimedThread thread_;
};

}  // namespace kirkwood::server
