#include "server/runtime/archive.hpp"

#include <algorithm>

namespace kirkwood::server {

void Archive::add(std::shared_ptr<replays::Recorder> recorder) {
  {
    const std::lock_guard lock(mutex_);
    new_recorders_.push_back(std::move(recorder));
    ++size_;
  }
  wake_();
}

void Archive::adopt_new_recorders() {
  const std::lock_guard lock(mutex_);
  recorders_.splice(recorders_.end(), new_recorders_);
}

void Archive::sweep_finished_recorders() {
  for (const auto& recorder : recorders_) {
    if (recorder->finished()) recorder->pump();
  }
  size_ -= std::erase_if(recorders_, [](const auto& recorder) { return recorder->done(); });
}

void Archive::flush() {
  const std::lock_guard lock(writing_);
  adopt_new_recorders();
  for (const auto& recorder : recorders_) recorder->flush_and_stop();
}

protocol::Time Archive::run_due(protocol::Time now) {
  // Looking now and then spares the tick threads a system call to wake this one.
  constexpr protocol::Time kInterval = std::chrono::milliseconds(250);
  constexpr std::size_t kTurnsPerCall = 4;
  const std::lock_guard lock(writing_);
  adopt_new_recorders();
  const std::size_t count = recorders_.size();
  const std::size_t turns = std::min(count, kTurnsPerCall);
  for (std::size_t i = 0; i < turns; ++i) {
    recorders_.front()->pump();
    recorders_.splice(recorders_.end(), recorders_, recorders_.begin());
  }
  // Calls come more often the more recordings there are, so most must not look at them all.
  constexpr protocol::Time kSweepInterval = std::chrono::milliseconds(50);
  if (count <= kTurnsPerCall || now >= next_sweep_) {
    sweep_finished_recorders();
    next_sweep_ = now + kSweepInterval;
  }
  if (recorders_.empty()) return protocol::kNever;
  return now + kInterval * static_cast<int>(turns) / static_cast<int>(count);
}

}  // namespace kirkwood::server
