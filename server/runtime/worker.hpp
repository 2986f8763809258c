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

/// A room with its deadlines and its load, which go with it from one worker to another.
struct ScheduledRoom {
  Match* room = nullptr;
  Worker* home = nullptr;
  LoadMeter meter;
  /// Ticks that belong to a level's layout, and so are neither measured nor counted as late.
  int layout_ticks = 0;
  bool has_phase = false;
  std::size_t phase = 0;
  protocol::Time origin{};
  std::uint64_t ticks = 0;  ///< Run or skipped since `origin`.

  protocol::Time deadline() const { return origin + protocol::duration_of_ticks(ticks); }
};

/// The rooms of one thread, each ticked on its own absolute deadlines. It has no thread or clock of
/// its own, and owns no room.
///
/// Rooms are dealt to phases about a millisecond apart. That spreads their work and their
/// datagrams evenly, and lets one wake-up serve several.
class Worker {
 public:
  using Clock = sim::FunctionRef<protocol::Time()>;
  /// Says which worker runs a room's next tick.
  using Router = sim::FunctionRef<Worker&(ScheduledRoom&, Worker& current)>;

  /// A room that falls behind runs this many late ticks back to back, and skips the rest.
  static constexpr std::uint64_t kMaxCatchUpTicks = 4;

  /// `wake` must cause a `run_due` soon.
  Worker(std::size_t max_rooms, Counters& counters, std::function<void()> wake);

  /// On any thread. The room is ticked until it has closed, and then released.
  void add(const ScheduledRoom& room);

  /// Ticks each room that is due, once. Returns the next deadline: kNever without rooms.
  protocol::Time run_due(Clock clock, Router route);

  // On any thread.

  std::size_t size() const { return size_; }
  bool has_new_rooms() const { return has_new_rooms_; }
  /// The sum of its rooms' loads, and the largest of them.
  float load() const { return load_; }
  float heaviest_load() const { return heaviest_load_; }
  /// Whether it has been skipping ticks for over a second, as when other programs take its core.
  bool starved() const { return starved_; }

 private:
  void adopt_new_rooms(protocol::Time now);
  void give_phase(ScheduledRoom& room, protocol::Time now);
  void tick(ScheduledRoom& each, protocol::Time& now, Clock clock);
  void note_skipping(protocol::Time now);
  void publish_load(protocol::Time now);

  Counters& counters_;
  std::function<void()> wake_;
  std::vector<ScheduledRoom> rooms_;
  protocol::Time epoch_{};  ///< A time at which phase 0 was due.
  protocol::Time skipping_since_{};
  protocol::Time last_skip_{};

  std::atomic<std::size_t> size_{0};
  std::atomic<float> load_{0};
  std::atomic<float> heaviest_load_{0};
  std::atomic<bool> starved_{false};

  std::atomic<bool> has_new_rooms_{false};
  std::mutex mutex_;  ///< Held only to copy a room's entry in or out.
  std::vector<ScheduledRoom> new_rooms_;
};

}  // namespace kirkwood::server
