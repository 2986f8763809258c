#pragma once

#include <functional>
#include <future>
#include <list>

namespace kirkwood::server {

/// The threads that make the replies of `HttpReply::later`. Each reply has its own, so that none
/// waits behind another. For one thread. Its destructor waits for them all.
class SlowReplies {
 public:
  static constexpr std::size_t kMaxAtOnce = 16;

  /// False if too many are under way, or the system gives no thread.
  [[nodiscard]] bool start(std::function<void()> job) {
    std::erase_if(jobs_, [](const std::future<void>& each) {
      return !each.valid() || each.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (jobs_.size() == kMaxAtOnce) return false;
    std::future<void>& place = jobs_.emplace_back();
    try {
      place = std::async(std::launch::async, std::move(job));
    } catch (const std::system_error&) {
      return false;
    }
    return true;
  }

 private:
  std::list<std::future<void>> jobs_;
};

}  // namespace kirkwood::server
