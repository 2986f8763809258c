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

Worker::Scheduled Worker::schedule(std::shared_ptr<Room> room, Time now) {
  // Two ticks, since by default only every second one sends snapshots.
  constexpr std::uint64_t kCycleTicks = 2;
  constexpr std::size_t kPhases = 32;
  if (rooms_.empty()) epoch_ = now;
  std::array<std::size_t, kPhases> loads{};
  for (const Scheduled& each : rooms_) ++loads[each.phase];
  const std::uint64_t cycle = protocol::ticks_within(now - epoch_) / kCycleTicks * kCycleTicks;
  const auto next_time_of = [&](std::size_t phase) {
    const Time first =
        epoch_ + protocol::duration_of_ticks(kCycleTicks) * static_cast<int>(phase) / int{kPhases};
    const Time time = first + protocol::duration_of_ticks(cycle);
    return time >= now ? time : first + protocol::duration_of_ticks(cycle + kCycleTicks);
  };
  std::size_t best = 0;
  for (std::size_t phase = 1; phase < kPhases; ++phase) {
    if (std::pair(loads[phase], next_time_of(phase)) < std::pair(loads[best], next_time_of(best))) {
      best = phase;
    }
  }
  return {std::move(room), best, next_time_of(best)};
}

void Worker::adopt_new_rooms(Time now) {
  const std::lock_guard lock(mutex_);
  for (std::shared_ptr<Room>& room : new_rooms_) rooms_.push_back(schedule(std::move(room), now));
  new_rooms_.clear();
  has_new_rooms_ = false;
}

Time Worker::run_due(sim::FunctionRef<Time()> clock) {
  if (has_new_rooms_) adopt_new_rooms(clock());
  Time next = protocol::kNever;
  Time now = clock();
  for (Scheduled& each : rooms_) {
    if (now >= each.deadline()) {
      const std::uint64_t behind = protocol::ticks_within(now - each.origin) - each.ticks;
      const std::uint64_t skipped = behind - std::min(behind, kMaxCatchUpTicks);
      counters_.tick_lateness.add(now - each.deadline());
      each.ticks += skipped + 1;
      each.room->tick();
      const Time duration = clock() - now;
      now += duration;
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
