#pragma once

// The one policy for the server's time and memory: where a new match would run, whether there is
// enough for it or for one more client, and which matches give way when there is not.

#include "server/runtime/hosted_match.hpp"

namespace kirkwood::server {

/// Memory that must still be free after making one of these. Each leaves enough for those below
/// it, so that a crowd of rooms does not take what players need to join them.
constexpr std::uint64_t kMemoryLeftByARoom = 20 << 20;
constexpr std::uint64_t kMemoryLeftByMain = 8 << 20;
constexpr std::uint64_t kMemoryLeftByAClient = 3 << 20;
/// While `main` is closed, the others leave what it would need as well, unless that is over this.
constexpr std::uint64_t kMostMemoryKeptForMain = 64 << 20;

struct ThreadLoad {
  std::size_t thread = 0;
  std::size_t matches = 0;
  /// Of its matches, wherever they run just now, and of those that are being made for it.
  float load = 0;
  bool starved = false;  ///< See `Worker::starved`.
};

/// Where a new match would run, and whether there is time for it there.
struct Placement {
  ThreadLoad thread;  ///< The tick thread with the most time to spare. Queued matches don't count.
  /// By the lightest running match of about its size. Next to nothing if there is none.
  float match_load = 0;

  /// How far the match would take the thread over its limit. A thread without matches takes any.
  float excess_load() const { return thread.matches > 0 ? thread.load + match_load - kMaxLoad : 0; }
  bool fits() const { return thread.matches == 0 || (!thread.starved && excess_load() <= 0); }
};

/// What the server lacks for a newcomer.
struct Shortage {
  bool place = false;
  std::size_t thread = 0;
  float load = 0;  ///< Of that thread.
  std::int64_t bytes = 0;

  bool any() const { return place || load > 0 || bytes > 0; }
};

class Budget {
 public:
  /// `matches` are those that are open.
  Budget(const ServerSettings& settings, const Facilities& facilities, const MatchMap& matches)
      : settings_(settings), facilities_(facilities), matches_(matches) {}

  Placement placement_for(const sim::Capacities& capacities) const;
  bool has_time_for(const Placement& placement, const Room& room) const;
  /// Whether `max_rooms` lets one more match open, for that room.
  bool has_place_for(const Room& room) const;

  /// What making a match for that room must leave free.
  std::uint64_t memory_left_by(const Room& room) const;
  /// How much memory is lacking for the plan, if `replaced` goes first. That may be null.
  std::int64_t bytes_lacking(const MatchPlan& plan, const Room& room,
                             const HostedMatch* replaced) const;
  bool has_memory_for_client(const sim::Capacities& capacities) const;

  /// The matches that must close to make up for a shortage, or none if that cannot be done. Each
  /// counts against an address with at least two more than the newcomer's, and nobody from another
  /// address is in it. The more that address has, the more of its people may be playing there.
  HostedMatch::List hoarded_matches(Shortage shortage, const AddressLimits::Usage& newcomer,
                                    protocol::Time now) const;

 private:
  bool keeps_place_for_main() const { return settings_.room_limit() > settings_.max_rooms; }
  std::uint64_t memory_kept_for_main() const;
  std::size_t most_active_in_hoard(std::size_t held) const;

  const ServerSettings& settings_;
  const Facilities& facilities_;
  const MatchMap& matches_;
};

}  // namespace kirkwood::server
