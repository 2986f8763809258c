#include "server/runtime/worker.hpp"

#include <algorithm>

#include "server/match/match.hpp"

namespace kirkwood::server {

namespace {

using protocol::Time;

/// Skips that are closer together than this are one spell of skipping.
constexpr Time kSkipGap = std::chrono::milliseconds(400);
constexpr Time kStarvedAfter = std::chrono::seconds(1);
/// A room that has a thread to itself slows nobody else, so a few friends may always share it.
constexpr std::uint32_t kClientsOfALoneRoom = 4;

}  // namespace

Worker::Worker(std::size_t max_rooms, Counters& counters, std::function<void()> wake)
    : counters_(counters), wake_(std::move(wake)) {
  rooms_.reserve(max_rooms);
  new_rooms_.reserve(max_rooms);
}

void Worker::add(const ScheduledRoom& room) {
  {
    const std::lock_guard lock(mutex_);
    new_rooms_.push_back(room);
    ++size_;
    has_new_rooms_ = true;
  }
  wake_();
}

void Worker::give_phase(ScheduledRoom& room, Time now) {
  // Two ticks, since by default only every second one sends snapshots.
  constexpr std::uint64_t kCycleTicks = 2;
  constexpr std::size_t kPhases = 32;
  if (rooms_.empty()) epoch_ = now;
  std::array<std::size_t, kPhases> loads{};
  for (const ScheduledRoom& each : rooms_) ++loads[each.phase];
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
  room.has_phase = true;
  room.phase = best;
  room.origin = next_time_of(best);
}

void Worker::adopt_new_rooms(Time now) {
  const std::lock_guard lock(mutex_);
  for (ScheduledRoom& room : new_rooms_) {
    if (!room.has_phase) give_phase(room, now);
    rooms_.push_back(room);
  }
  new_rooms_.clear();
  has_new_rooms_ = false;
}

void Worker::note_skipping(Time now) {
  if (now - last_skip_ > kSkipGap) skipping_since_ = now;
  last_skip_ = now;
}

void Worker::publish_load(Time now) {
  float sum = 0;
  float heaviest = 0;
  for (const ScheduledRoom& each : rooms_) {
    sum += each.meter.load();
    heaviest = std::max(heaviest, each.meter.load());
  }
  load_ = sum;
  heaviest_load_ = heaviest;
  starved_ = !rooms_.empty() && now - last_skip_ <= kSkipGap &&
             last_skip_ - skipping_since_ >= kStarvedAfter;
}

void Worker::tick(ScheduledRoom& each, Time& now, Clock clock) {
  Match& room = *each.room;
  const bool layout = each.layout_ticks > 0;
  const std::uint64_t behind = protocol::ticks_within(now - each.origin) - each.ticks;
  const std::uint64_t passed_over = behind - std::min(behind, kMaxCatchUpTicks);
  const std::uint64_t skipped = layout ? 0 : passed_over;
  if (!layout) counters_.tick_lateness.add(now - each.deadline());
  if (skipped > 0) note_skipping(now);
  each.ticks += passed_over + 1;
  room.tick();
  const Time duration = clock() - now;
  now += duration;
  layout ? void(--each.layout_ticks) : each.meter.add(duration);
  const bool alone = size_ == 1 && room.gauges().clients < kClientsOfALoneRoom;
  room.note_timing(each.meter.load(), skipped, !alone && (load_ > kMaxLoad || starved_));
  counters_.tick_duration.add(duration);
  counters_.skipped_ticks += skipped;
  counters_.ticks += room.closed() ? 0 : 1;
}

Time Worker::run_due(Clock clock, Router route) {
  if (has_new_rooms_) adopt_new_rooms(clock());
  Time next = protocol::kNever;
  Time now = clock();
  for (ScheduledRoom& each : rooms_) {
    if (now >= each.deadline()) {
      tick(each, now, clock);
      Worker* runner = each.room->closed() ? nullptr : &route(each, *this);
      if (runner != this) {
        --size_;
        load_ = load_ - each.meter.load();  // at once, or every room of this pass might be shed
        runner != nullptr ? runner->add(each) : each.room->release();
        each.room = nullptr;
        continue;
      }
    }
    next = std::min(next, each.deadline());
  }
  std::erase_if(rooms_, [](const ScheduledRoom& each) { return each.room == nullptr; });
  publish_load(now);
  return next;
}

}  // namespace kirkwood::server
