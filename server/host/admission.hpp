#pragma once

// Whether there is a thread's time for one more room, and which room gives way when there is no
// place for one. Each of these looks once at every room.

#include "server/host/room_entry.hpp"

namespace kirkwood::server {

struct ThreadLoad {
  std::size_t thread = 0;
  std::size_t rooms = 0;
  /// Of its rooms, wherever they run just now, and of those that are being made for it.
  float load = 0;
  bool starved = false;

  /// A thread without rooms takes any.
  bool has_time_for(float more) const {
    return rooms == 0 || (!starved && load + more <= kMaxLoad);
  }
};

/// The tick thread with the most time to spare. Queued rooms don't count.
ThreadLoad least_loaded_thread(const RoomTable& rooms, const Scheduler& scheduler);

/// What a new room will take of a thread, by the lightest running room of about its size. Next to
/// nothing if there is none.
float estimate_load(const RoomTable& rooms, const sim::Capacities& capacities);

/// The room that must close for one of `newcomer`'s, or the table's end. Its owner has at least two
/// rooms more than the newcomer, and nobody from another address is in it. Either nobody is playing
/// there, or one client is and its owner has over a quarter of `max_rooms`.
RoomTable::iterator hoarded_room(RoomTable& rooms, const AddressLimits::Usage& newcomer,
                                 std::size_t max_rooms, protocol::Time now);

}  // namespace kirkwood::server
