#include "server/room/archive.hpp"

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
  recorders_.insert(recorders_.end(), new_recorders_.begin(), new_recorders_.end());
  new_recorders_.clear();
}

void Archive::flush_after_crash() {
  const std::lock_guard lock(writing_);
  adopt_new_recorders();
  for (const auto& recorder : recorders_) recorder->flush_after_crash();
}

protocol::Time Archive::run_due(protocol::Time now) {
  // Looking now and then spares the tick threads a system call to wake this one.
  constexpr protocol::Time kInterval = std::chrono::milliseconds(250);
  const std::lock_guard lock(writing_);
  adopt_new_recorders();
  for (const auto& recorder : recorders_) recorder->pump();
  size_ -= std::erase_if(recorders_, [](const auto& recorder) { return recorder->done(); });
  return recorders_.empty() ? protocol::kNever : now + kInterval;
}

}  // namespace kirkwood::server
