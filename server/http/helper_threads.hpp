#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace kirkwood::server {

/// Threads for the part of an HTTP reply that may have to wait, as for a disk. One starts when a
/// job finds none free, and they sleep while there is no job. The destructor waits for those under
/// way.
class HelperThreads {
 public:
  static constexpr std::size_t kMaxQueued = 1024;

  HelperThreads(const char* name, std::size_t most_threads)
      : name_(name), most_threads_(most_threads) {}
  ~HelperThreads();

  /// False if the queue is full, or the system gives no thread. A job that runs out of memory is
  /// dropped.
  [[nodiscard]] bool post(std::function<void()> job);

 private:
  void run();

  const char* name_;
  const std::size_t most_threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> jobs_;
  std::size_t busy_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace kirkwood::server
