#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace kirkwood::client {

/// Messages for the player, from any thread. A repeated one, or any after the 16th, is dropped.
class Notices {
 public:
  /// Whether it was kept.
  bool add(std::string text) {
    const std::lock_guard lock(mutex_);
    if (texts_.size() == kMaxNotices || std::ranges::count(texts_, text) > 0) return false;
    texts_.push_back(std::move(text));
    return true;
  }

  /// The oldest that has not been taken.
  std::optional<std::string> take() {
    const std::lock_guard lock(mutex_);
    if (taken_ == texts_.size()) return std::nullopt;
    return texts_[taken_++];
  }

 private:
  static constexpr std::size_t kMaxNotices = 16;

  std::mutex mutex_;
  std::vector<std::string> texts_;
  std::size_t taken_ = 0;
};

}  // namespace kirkwood::client
