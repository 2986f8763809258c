#include "server/shell/timed_thread.hpp"

#include <pthread.h>

#include "server/log.hpp"

namespace kirkwood::server {

namespace {

protocol::Time attempt(const std::function<protocol::Time()>& job) {
  try {
    return job();
  } catch (const std::exception& error) {
    log(LogLevel::Error, [&] { return std::string("a background task failed: ") + error.what(); });
    return steady_now() + std::chrono::seconds(1);
  }
}

}  // namespace

void TimedThread::start(const char* name, std::function<protocol::Time()> job) {
  thread_ = std::thread([this, job = std::move(job)] { run(job); });
  pthread_setname_np(thread_.native_handle(), name);
}

void TimedThread::wake() {
  const std::lock_guard lock(mutex_);
  woken_ = true;
  changed_.notify_one();
}

bool TimedThread::responds_by(protocol::Time deadline) {
  std::unique_lock lock(mutex_);
  woken_ = true;
  changed_.notify_one();
  return job_done_.wait_until(lock, std::chrono::steady_clock::time_point(deadline),
                              [this, before = jobs_] { return jobs_ != before; });
}

protocol::Time TimedThread::overdue_for(protocol::Time now) const {
  return now - std::min(now, due_since_.load());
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
    due_since_ = steady_now();
    const protocol::Time due = attempt(job);
    due_since_ = due;
    std::unique_lock lock(mutex_);
    ++jobs_;
    job_done_.notify_all();
    if (due == protocol::kNever) {
      changed_.wait(lock, called);
    } else {
      changed_.wait_until(lock, std::chrono::steady_clock::time_point(due), called);
    }
    woken_ = false;
    last = stopping_;
  }
  attempt(job);
}

}  // namespace kirkwood::server
