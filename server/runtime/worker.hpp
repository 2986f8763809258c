#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

#include "protocol/net/time.hpp"
#include "server/counters.hpp"
#include "server/runtime/load_meter.hpp"
#include "sim/base/function_ref.hpp"

namespace kirkwood::server {

class Match;
class Worker;

/// A match with its deadlines and its load, which go with it from one worker to another.
struct ScheduledMatch {
  Match* match = nullptr;
  Worker* home = nullptr;
  LoadMeter meter;
  /// Ticks that belong to a level's layout, and so are neither measured nor counted as late.
  int layout_ticks = 0;
  bool has_phase = false;
  std::size_t phase = 0;
  protocol::Time origin{};
  std::uint64_t ticks = 0;  ///< Run or skipped since `origin`.

  std::uint32_t clients = 0;
  bool is_light = true;     ///< Enough so to run two ticks in a row.
  bool is_put_off = false;  ///< Its next tick runs together with the one after.

  protocol::Time time_of(std::uint64_t tick) const {
    return origin + protocol::duration_of_ticks(tick);
  }
  protocol::Time deadline() const { return time_of(is_put_off ? ticks + 1 : ticks); }
};

/// The matches of one thread, each ticked on its own absolute deadlines. It has no thread or clock
/// of its own, and owns no match.
///
/// Matches are dealt to phases about a millisecond apart. That spreads their work and their
/// datagrams evenly, and lets one wake-up serve several.
///
/// With many clients, a match's memory leaves the cache between its ticks, and fetching it again is
/// much of their cost. So a busy worker runs ticks in pairs: one without snapshots waits for the
/// next.
class Worker {
 public:
  using Clock = sim::FunctionRef<protocol::Time()>;
  /// Says which worker runs a match's next tick.
  using Router = sim::FunctionRef<Worker&(ScheduledMatch&, Worker& current)>;

  /// A match that falls behind runs this many late ticks back to back, and skips the rest.
  static constexpr std::uint64_t kMaxCatchUpTicks = 4;

  /// `wake` must cause a `run_due` soon.
  Worker(std::size_t max_matches, Counters& counters, std::function<void()> wake);

  /// On any thread. The match is ticked until it has closed, and then released.
  void add(const ScheduledMatch& match);

  /// Gives each match that is due one tick, or a pair. Returns the next deadline: kNever without
  /// matches.
  protocol::Time run_due(Clock clock, Router route);

  /// On its own thread. From now on it is busy however few its clients, so that a simulation can
  /// show pairing without running hundreds of them.
  void stay_busy() { stays_busy_ = true; }

  // On any thread.

  std::size_t size() const { return size_; }
  bool has_new_matches() const { return has_new_matches_; }
  /// The sum of its matches' loads, and the largest of them.
  float load() const { return load_; }
  float heaviest_load() const { return heaviest_load_; }
  /// Whether it has been skipping ticks for over a second, as when other programs take its core.
  bool starved() const { return starved_; }

 private:
  void adopt_new_matches(protocol::Time now);
  void give_phase(ScheduledMatch& match, protocol::Time now);
  void tick(ScheduledMatch& each, protocol::Time& now, Clock clock);
  /// Returns the worker of its next tick, or null if it has closed.
  Worker* take_turn(ScheduledMatch& each, protocol::Time& now, Clock clock, Router route);
  void note_skipping(protocol::Time now);
  void publish_load(protocol::Time now);

  Counters& counters_;
  std::function<void()> wake_;
  std::vector<ScheduledMatch> matches_;
  protocol::Time epoch_{};  ///< A time at which phase 0 was due.
  protocol::Time skipping_since_{};
  protocol::Time last_skip_{};
  bool is_busy_ = false;
  bool stays_busy_ = false;

  std::atomic<std::size_t> size_{0};
  std::atomic<float> load_{0};
  std::atomic<float> heaviest_load_{0};
  std::atomic<bool> starved_{false};

  std::atomic<bool> has_new_matches_{false};
  std::mutex mutex_;  ///< Held only to copy a match's entry in or out.
  std::vector<ScheduledMatch> new_matches_;
};

}  // namespace kirkwood::server
