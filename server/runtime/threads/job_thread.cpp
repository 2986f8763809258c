#include "server/runtime/threads/job_thread.hpp"
#include "server/runtime/threads/retrying.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::server {

JobThread::JobThread(const char* name) {
  thread_.start(name, retrying([this] { return run_next(); }));
}

JobThread::~JobThread() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
}

void JobThread::post(std::function<void()> job) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  thread_.wake();
}

protocol::Time JobThread::run_next() {
  std::unique_lock lock(mutex_);
  if (stopping_ || jobs_.empty()) return protocol::kNever;
  const std::function<void()> job = std::move(jobs_.front());
  jobs_.pop_front();
  lock.unlock();
  job();
  return os::steady_now();
}

}  // namespace kirkwood::server
