#include "client/updates/feed.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace kirkwood::client {
namespace {

void queue_event(sim::Events& events, const sim::Event& event) {
  if (sim::is_announcement(event.kind) || events.size() < Feed::kMaxEvents / 4 * 3) {
    events.push(event);
  }
}

}  // namespace

const Frame* Feed::refresh() {
  shown_events_.clear();
  const std::lock_guard lock(mutex_);
  if (std::exchange(fresh_, false)) {
    std::swap(shown_, waiting_);
    std::swap(shown_events_, waiting_events_);
    shown_any_ = true;
  }
  return frame();
}

float Feed::fraction(protocol::Time now) const {
  const Pace& pace = slots_[shown_].pace;
  const auto since_s = static_cast<float>(protocol::to_seconds(now - pace.at));
  const float ticks_per_frame = std::max(1.0F, pace.ticks_per_s * sim::kTickSeconds);
  return std::clamp(pace.fraction + since_s * pace.ticks_per_s, 0.0F, 2 * ticks_per_frame);
}

void Feed::add_event(const sim::Event& event) {
  queue_event(next_events_, event);
}

void Feed::publish(const Pace& pace) {
  slots_[next_].pace = pace;
  const std::lock_guard lock(mutex_);
  std::swap(next_, waiting_);
  fresh_ = true;
  for (const sim::Event& event : next_events_) queue_event(waiting_events_, event);
  next_events_.clear();
}

std::uint32_t new_epoch() {
  static std::atomic<std::uint32_t> last = 0;
  return ++last;
}

}  // namespace kirkwood::client
