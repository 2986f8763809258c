#pragma once

// Many matches share a few threads. Each thread has a `Worker`, which ticks its matches on time,
// and the scheduler moves a match to another worker when its ticks would delay the rest.

#include <deque>
#include <functional>

#include "server/runtime/worker.hpp"

namespace kirkwood::server {

/// Decides which thread ticks each match, so that no match holds up another. A match has a home
/// among the tick threads' workers, and leaves it for one of two side workers while its ticks are
/// long:
///
/// - The layout worker lays out the levels of ordinary matches.
/// - The slow worker lays out those of large matches, tries out new large matches, and keeps any
///   match that is too slow for its neighbours until it is light again.
///
/// It has no thread or clock of its own, and allocates only when it is made.
class Scheduler {
 public:
  /// `wake(i)` must cause a `run_due(i)` soon. `max_matches` includes those that are closing.
  Scheduler(std::size_t homes, std::size_t max_matches, Counters& counters,
            const std::function<void(std::size_t)>& wake);

  /// The workers are numbered from 0: first the homes, then the layout and the slow worker.
  std::size_t homes() const { return workers_.size() - kSideWorkers; }
  std::size_t size() const { return workers_.size(); }
  const Worker& worker(std::size_t index) const { return workers_[index]; }
  Worker& worker(std::size_t index) { return workers_[index]; }
  static constexpr std::size_t kSideWorkers = 2;

  /// On any thread. The match must live until it is released.
  void add(Match& match, std::size_t home);

  /// On that worker's thread. Returns when to call again: kNever without matches.
  protocol::Time run_due(std::size_t index, Worker::Clock clock);
  /// For a caller that runs every worker on one thread.
  protocol::Time run_all_due(Worker::Clock clock);

 private:
  Worker& layout_worker() { return workers_[homes()]; }
  Worker& slow_worker() { return workers_[homes() + 1]; }
  Worker& route(ScheduledMatch& each, Worker& current);

  std::deque<Worker> workers_;
};

}  // namespace kirkwood::server
