#include "server/room/worker.hpp"

#include <algorithm>

#include "server/room/room.hpp"

namespace kirkwood::server {

using protocol::Time;

Worker::Worker(std::size_t max_rooms, Counters& counters, std::function<void()> wake)
    : counters_(counters), wake_(std::move(wake)) {
  rooms_.reserve(max_rooms);
  new_rooms_.reserve(max_rooms);
}

void Worker::add(std::shared_ptr<Room> room) {
  {
    const std::lock_guard lock(mutex_);
    new_rooms_.push_back(std::move(room));
    has_new_rooms_ = true;
  }
  wake_();
}

void Worker::adopt_new_rooms(Time now) {
  const std::lock_guard lock(mutex_);
  for (std::shared_ptr<Room>& room : new_rooms_) rooms_.push_back({std::move(room), now});
  new_rooms_.clear();
  has_new_rooms_ = false;
}

Time Worker::run_due(sim::FunctionRef<Time()> clock) {
  if (has_new_rooms_) adopt_new_rooms(clock());
  Time next = protocol::kNever;
  for (Scheduled& each : rooms_) {
    if (const Time now = clock(); now >= each.deadline()) {
      const std::uint64_t behind = protocol::ticks_within(now - each.origin) - each.ticks;
      const std::uint64_t skipped = behind - std::min(behind, kMaxCatchUpTicks);
      counters_.tick_lateness.add(now - each.deadline());
      each.ticks += skipped + 1;
      each.room->tick();
      const Time duration = clock() - now;
      each.room->note_timing(duration, skipped);
      counters_.tick_duration.add(duration);
      counters_.skipped_ticks += skipped;
      if (each.room->finished()) continue;
      ++counters_.ticks;
    }
    next = std::min(next, each.deadline());
  }
  std::erase_if(rooms_, [](const Scheduled& each) { return each.room->finished(); });
  return next;
}

}  // namespace kirkwood::server
