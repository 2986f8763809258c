#pragma once

// Making a room can take seconds and much memory, so the host's thread never does it. It hands an
// order to another thread, which first checks that the memory is there, and looks now and then
// whether the order is done.

#include <atomic>
#include <memory>

#include "server/match/match.hpp"
#include "server/match/saved_match.hpp"
#include "server/runtime/facilities.hpp"

namespace kirkwood::server {

/// Memory that must still be free after making one of these. Each leaves enough for those below
/// it, so that a crowd of rooms does not take what players need to join them.
constexpr std::uint64_t kMemoryLeftByARoom = 20 << 20;
constexpr std::uint64_t kMemoryLeftByMain = 8 << 20;
constexpr std::uint64_t kMemoryLeftByAClient = 3 << 20;
/// While `main` is closed, the others leave what it would need as well, unless that is over this.
constexpr std::uint64_t kMostMemoryKeptForMain = 64 << 20;

/// The most that a room takes with its first client.
std::uint64_t opening_bytes(const sim::Rules& rules, bool recorded);

/// The making of one room: the host's thread fills it in, another thread fulfils it, and the host's
/// takes the result once it is `done`.
struct RoomOrder {
  /// Whatever goes wrong, it only leaves `room` null, and logs why.
  void fulfil(const Facilities& facilities) noexcept;

  MatchPlan plan;
  std::shared_ptr<SavedMatch> match;  ///< Null for a new one.
  std::uint64_t memory_to_leave = 0;

  std::atomic<bool> cancelled{false};
  std::atomic<bool> done{false};
  std::unique_ptr<Match> room;
};

}  // namespace kirkwood::server
