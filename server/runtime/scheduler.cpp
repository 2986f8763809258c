#include "server/runtime/scheduler.hpp"

#include "server/match/match.hpp"

namespace kirkwood::server {
namespace {

/// The layout itself, and the ticks in which its asteroids are first indexed and replicated.
constexpr int kLayoutTicks = 4;
/// A thread that is this busy is about to skip ticks, and sheds its heaviest match.
constexpr float kSheddingLoad = 0.95F;
/// Shedding a lighter match would hardly help.
constexpr float kLeastShedLoad = 0.1F;

bool holds_up_others(const ScheduledMatch& each) {
  const Worker& home = *each.home;
  const float load = each.meter.load();
  const bool shed =
      home.load() > kSheddingLoad && load >= std::max(kLeastShedLoad, 0.9F * home.heaviest_load());
  return home.size() > 1 && (each.meter.overruns() || shed);
}

bool fits_at_home(const ScheduledMatch& each) {
  const Worker& home = *each.home;
  const float load = each.meter.load();
  return load > 0 &&
         (home.size() == 0 || (!each.meter.overruns() && home.load() + load < kMaxLoad));
}

}  // namespace

Scheduler::Scheduler(std::size_t homes, std::size_t max_matches, Counters& counters,
                     const std::function<void(std::size_t)>& wake) {
  for (std::size_t i = 0; i < homes + kSideWorkers; ++i) {
    workers_.emplace_back(max_matches, counters, [wake, i] { wake(i); });
  }
}

void Scheduler::add(Match& match, std::size_t home) {
  ScheduledMatch each{.match = &match, .home = &workers_[home]};
  const bool large = is_large(match.capacities());
  each.layout_ticks = large ? kLayoutTicks : 0;
  route(each, large ? slow_worker() : *each.home).add(each);
}

Worker& Scheduler::route(ScheduledMatch& each, Worker& current) {
  if (each.match->announce_layout()) {
    each.layout_ticks = kLayoutTicks;
    return is_large(each.match->capacities()) ? slow_worker() : layout_worker();
  }
  if (each.layout_ticks > 0) return current;
  if (&current == &slow_worker()) return fits_at_home(each) ? *each.home : current;
  return holds_up_others(each) ? slow_worker() : *each.home;
}

protocol::Time Scheduler::run_due(std::size_t index, Worker::Clock clock) {
  return workers_[index].run_due(clock, [this](ScheduledMatch& each, Worker& current) -> Worker& {
    return route(each, current);
  });
}

protocol::Time Scheduler::run_all_due(Worker::Clock clock) {
  protocol::Time next = protocol::kNever;
  for (std::size_t i = 0; i < size(); ++i) next = std::min(next, run_due(i, clock));
  // A match that has just gone back to an earlier worker is not in that one's answer.
  const bool moved = std::ranges::any_of(workers_, &Worker::has_new_matches);
  return moved ? run_all_due(clock) : next;
}

}  // namespace kirkwood::server
