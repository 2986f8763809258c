#pragma once

#include <atomic>
#include <memory>

#include "server/host/facilities.hpp"
#include "server/host/saved_match.hpp"
#include "server/room/room.hpp"

namespace kirkwood::server {

/// The room that anyone may enter, and that clients ask for by default.
constexpr std::u32string_view kMainRoomKey = U"main";

/// Memory that must still be free after making one of these. Each leaves enough for those below
/// it, so a crowd of rooms cannot keep anyone out of `main`, nor players from returning.
constexpr std::uint64_t kMemoryLeftByARoom = 20 << 20;
constexpr std::uint64_t kMemoryLeftByMain = 8 << 20;
constexpr std::uint64_t kMemoryLeftByAClient = 3 << 20;

/// The making of one room: the host's thread fills it in, another thread fulfils it, and the host's
/// takes the result once it is `done`.
struct RoomOrder {
  /// Whatever goes wrong, it only leaves `room` null, and logs why.
  void fulfil(const Facilities& facilities) noexcept;

  RoomPlan plan;
  std::shared_ptr<SavedMatch> match;  ///< Null for a new one.
  std::uint64_t memory_to_leave = 0;

  std::atomic<bool> cancelled{false};
  std::atomic<bool> done{false};
  std::unique_ptr<Room> room;
};

}  // namespace kirkwood::server
