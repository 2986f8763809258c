#pragma once

// Whether there is a thread's time for one more room, and which rooms give way when the server is
// short of places, time or memory.

#include <vector>

#include "server/host/room_entry.hpp"

namespace kirkwood::server {

struct ThreadLoad {
  std::size_t thread = 0;
  std::size_t rooms = 0;
  /// Of its rooms, wherever they run just now, and of those that are being made for it.
  float load = 0;
  bool starved = false;  ///< See `Worker::starved`.
};

/// Where a new room would run, and whether there is time for it there.
struct Placement {
  ThreadLoad thread;  ///< The tick thread with the most time to spare. Queued rooms don't count.
  /// By the lightest running room of about its size. Next to nothing if there is none.
  float room_load = 0;

  /// How far the room would take the thread over its limit. A thread without rooms takes any.
  float excess_load() const { return thread.rooms > 0 ? thread.load + room_load - kMaxLoad : 0; }
  bool fits() const { return thread.rooms == 0 || (!thread.starved && excess_load() <= 0); }
};

Placement placement_for(const sim::Capacities& capacities, const RoomTable& rooms,
                        const Scheduler& scheduler);

/// The least that closing a running room frees. The stated sizes are up to twice the real ones.
std::int64_t bytes_freed_by(const RoomEntry& entry);

/// What the server lacks for a newcomer.
struct Shortage {
  bool place = false;
  std::size_t thread = 0;
  float load = 0;  ///< Of that thread.
  std::int64_t bytes = 0;

  bool any() const { return place || load > 0 || bytes > 0; }
};

/// The rooms that must close to make up for a shortage, or none if that cannot be done. Each is
/// charged to an address with at least two rooms more than the newcomer's, and nobody from another
/// address is in it. Either nobody is playing there, or one client is and the address has over a
/// quarter of `max_rooms`.
std::vector<RoomTable::iterator> hoarded_rooms(RoomTable& rooms, Shortage shortage,
                                               const AddressLimits::Usage& newcomer,
                                               std::size_t max_rooms, protocol::Time now);

}  // namespace kirkwood::server
