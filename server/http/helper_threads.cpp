#include "server/http/helper_threads.hpp"

#include "sim/os/threads.hpp"

namespace kirkwood::server {

HelperThreads::~HelperThreads() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

bool HelperThreads::post(std::function<void()> job) {
  const std::lock_guard lock(mutex_);
  if (jobs_.size() == kMaxQueued) return false;
  if (busy_ + jobs_.size() >= threads_.size() && threads_.size() < most_threads_) {
    try {
      os::name_thread(threads_.emplace_back([this] { run(); }), name_);
    } catch (const std::system_error&) {
      if (threads_.empty()) return false;
    }
  }
  jobs_.push_back(std::move(job));
  changed_.notify_one();
  return true;
}

void HelperThreads::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
    if (stopping_) return;
    std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    ++busy_;
    lock.unlock();
    try {
      std::exchange(job, nullptr)();
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): its connection times out
    }
    lock.lock();
    --busy_;
  }
}

}  // namespace kirkwood::server
