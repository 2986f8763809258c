#include "sim/os/timed_thread.hpp"

#include "sim/os/threads.hpp"

namespace kirkwood::os {

void TimedThread::start(const char* name, std::function<Time()> job) {
  thread_ = std::thread([this, job = std::move(job)] { run(job); });
  name_thread(thread_, name);
}

void TimedThread::wake() {
  const std::lock_guard lock(mutex_);
  woken_ = true;
  changed_.notify_one();
}

bool TimedThread::responds_by(Time deadline) {
  std::unique_lock lock(mutex_);
  woken_ = true;
  changed_.notify_one();
  return job_done_.wait_until(lock, std::chrono::steady_clock::time_point(deadline),
                              [this, before = jobs_] { return jobs_ != before; });
}

TimedThread::Time TimedThread::overdue_for(Time now) const {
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

void TimedThread::run(const std::function<Time()>& job) {
  const auto called = [this] { return woken_ || stopping_; };
  for (bool last = false; !last;) {
    due_since_ = steady_now();
    const Time due = job();
    due_since_ = due;
    std::unique_lock lock(mutex_);
    ++jobs_;
    job_done_.notify_all();
    if (due == Time::max()) {
      changed_.wait(lock, called);
    } else {
      changed_.wait_until(lock, std::chrono::steady_clock::time_point(due), called);
    }
    woken_ = false;
    last = stopping_;
  }
  job();
}

}  // namespace kirkwood::os
