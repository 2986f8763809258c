#include "server/runtime/worker.hpp"

#include <algorithm>

#include "server/match/match.hpp"

namespace kirkwood::server {

namespace {

using protocol::Time;

/// Skips that are closer together than this are one spell of skipping.
constexpr Time kSkipGap = std::chrono::milliseconds(400);
constexpr Time kStarvedAfter = std::chrono::seconds(1);
/// A match that has a thread to itself slows nobody else, so a few friends may always share it.
constexpr std::uint32_t kClientsOfALoneMatch = 4;
constexpr std::size_t kClientsToGetBusy = 120;
constexpr std::size_t kClientsToStayBusy = 100;
/// Two ticks of a heavier match in a row would make its snapshots, and other matches, late. Pairing
/// starts again at half of this, so that a load near the limit does not switch it with every tick.
constexpr float kMostPairedLoad = 0.05F;

}  // namespace

Worker::Worker(std::size_t max_matches, Counters& counters, std::function<void()> wake)
    : counters_(counters), wake_(std::move(wake)) {
  matches_.reserve(max_matches);
  new_matches_.reserve(max_matches);
}

void Worker::add(const ScheduledMatch& match) {
  {
    const std::lock_guard lock(mutex_);
    new_matches_.push_back(match);
    ++size_;
    has_new_matches_ = true;
  }
  wake_();
}

void Worker::give_phase(ScheduledMatch& match, Time now) {
  // Two ticks, since by default only every second one sends snapshots.
  constexpr std::uint64_t kCycleTicks = 2;
  constexpr std::size_t kPhases = 32;
  if (matches_.empty()) epoch_ = now;
  std::array<std::size_t, kPhases> loads{};
  for (const ScheduledMatch& each : matches_) ++loads[each.phase];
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
  match.has_phase = true;
  match.phase = best;
  match.origin = next_time_of(best);
}

void Worker::adopt_new_matches(Time now) {
  const std::lock_guard lock(mutex_);
  for (ScheduledMatch& match : new_matches_) {
    if (!match.has_phase) give_phase(match, now);
    matches_.push_back(match);
  }
  new_matches_.clear();
  has_new_matches_ = false;
}

void Worker::note_skipping(Time now) {
  if (now - last_skip_ > kSkipGap) skipping_since_ = now;
  last_skip_ = now;
}

void Worker::publish_load(Time now) {
  float sum = 0;
  float heaviest = 0;
  std::size_t clients = 0;
  for (const ScheduledMatch& each : matches_) {
    clients += each.clients;
    sum += each.meter.load();
    heaviest = std::max(heaviest, each.meter.load());
  }
  is_busy_ = stays_busy_ || clients >= (is_busy_ ? kClientsToStayBusy : kClientsToGetBusy);
  load_ = sum;
  heaviest_load_ = heaviest;
  starved_ = !matches_.empty() && now - last_skip_ <= kSkipGap &&
             last_skip_ - skipping_since_ >= kStarvedAfter;
}

void Worker::tick(ScheduledMatch& each, Time& now, Clock clock) {
  Match& match = *each.match;
  const bool layout = each.layout_ticks > 0;
  const std::uint64_t behind = protocol::ticks_within(now - each.origin) - each.ticks;
  const std::uint64_t passed_over =
      behind - std::min(behind, kMaxCatchUpTicks + (each.is_put_off ? 1 : 0));
  const std::uint64_t skipped = layout ? 0 : passed_over;
  if (!layout) counters_.tick_lateness.add(now - each.deadline());
  if (skipped > 0) note_skipping(now);
  each.ticks += passed_over;
  match.tick(each.is_put_off ? each.time_of(each.ticks) : protocol::kNever);
  ++each.ticks;
  const Time duration = clock() - now;
  now += duration;
  layout ? void(--each.layout_ticks) : each.meter.add(duration);
  each.clients = match.gauges().clients;
  each.is_light = each.meter.load() < kMostPairedLoad * (each.is_light ? 1 : 0.5F);
  each.is_put_off = match.pair_ticks(is_busy_ && each.is_light);
  const bool alone = size_ == 1 && each.clients < kClientsOfALoneMatch;
  match.note_timing(each.meter.load(), skipped, !alone && (load_ > kMaxLoad || starved_));
  counters_.tick_duration.add(duration);
  counters_.skipped_ticks += skipped;
  counters_.ticks += match.closed() ? 0 : 1;
}

Worker* Worker::take_turn(ScheduledMatch& each, Time& now, Clock clock, Router route) {
  for (int left = each.is_put_off ? 2 : 1; left > 0; --left) {
    tick(each, now, clock);
    if (each.match->closed()) return nullptr;
    if (Worker& runner = route(each, *this); &runner != this) return &runner;
  }
  return this;
}

Time Worker::run_due(Clock clock, Router route) {
  if (has_new_matches_) adopt_new_matches(clock());
  Time next = protocol::kNever;
  Time now = clock();
  for (ScheduledMatch& each : matches_) {
    if (now >= each.deadline()) {
      Worker* runner = take_turn(each, now, clock, route);
      if (runner != this) {
        --size_;
        load_ = load_ - each.meter.load();  // at once, or every match of this pass might be shed
        runner != nullptr ? runner->add(each) : each.match->release();
        each.match = nullptr;
        continue;
      }
    }
    next = std::min(next, each.deadline());
  }
  std::erase_if(matches_, [](const ScheduledMatch& each) { return each.match == nullptr; });
  publish_load(now);
  return next;
}

}  // namespace kirkwood::server
