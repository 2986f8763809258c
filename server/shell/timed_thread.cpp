#include "server/shell/timed_thread.hpp"

#include <pthread.h>

namespace kirkwood::server {

void TimedThread::start(const char* name, std::function<protocol::Time()> job) {
  thread_ = std::thread([this, job = std::move(job)] { run(job); });
  pthread_setname_np(thread_.native_handle(), name);
}

void TimedThread::wake() {
  const std::lock_guard lock(mutex_);
  woken_ = true;
  changed_.notify_one();
}

void TimedThread::stop() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    changed_.notify_one();
  }
  thread_.join();
}

void TimedThread::run(const std::function<protocol::Time()>& job) {
  const auto called = [this] { return woken_ || stopping_; };
  for (bool last = false; !last;) {
    const protocol::Time due = job();
    std::unique_lock lock(mutex_);
    if (due == protocol::kNever) {
      changed_.wait(lock, called);
    } else {
      changed_.wait_until(lock, std::chrono::steady_clock::time_point(due), called);
    }
    woken_ = false;
    last = stopping_;
  }
  job();
}

}  // namespace kirkwood::server
