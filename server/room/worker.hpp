#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "protocol/net/time.hpp"
#include "server/counters.hpp"
#include "sim/base/function_ref.hpp"

namespace kirkwood::server {

class Room;

/// The rooms of one thread, each ticked on its own absolute deadlines. It has no thread or clock of
/// its own.
///
/// Rooms are dealt to phases about a millisecond apart. That spreads their work and their
/// datagrams evenly, and lets one wake-up serve several.
class Worker {
 public:
  /// A room that falls behind runs this many late ticks back to back, and skips the rest.
  static constexpr std::uint64_t kMaxCatchUpTicks = 4;

  /// `wake` must cause a `run_due` soon.
  Worker(std::size_t max_rooms, Counters& counters, std::function<void()> wake);

  /// On any thread. The room is ticked until it has finished.
  void add(std::shared_ptr<Room> room);

  /// Ticks each room that is due, once. Returns the next deadline: kNever without rooms.
  protocol::Time run_due(sim::FunctionRef<protocol::Time()> clock);

 private:
  struct Scheduled {
    std::shared_ptr<Room> room;
    std::size_t phase = 0;
    protocol::Time origin{};
    std::uint64_t ticks = 0;  ///< Run or skipped since `origin`.

    protocol::Time deadline() const { return origin + protocol::duration_of_ticks(ticks); }
  };

  void adopt_new_rooms(protocol::Time now);
  Scheduled schedule(std::shared_ptr<Room> room, protocol::Time now);

  Counters& counters_;
  std::function<void()> wake_;
  std::vector<Scheduled> rooms_;
  protocol::Time epoch_{};  ///< A time at which phase 0 was due.
  std::atomic<bool> has_new_rooms_{false};
  std::mutex mutex_;  ///< Held only to move a pointer in or out.
  std::vector<std::shared_ptr<Room>> new_rooms_;
};

}  // namespace kirkwood::server
