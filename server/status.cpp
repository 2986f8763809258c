#include "server/status.hpp"

namespace kirkwood::server {

std::vector<protocol::ListedRoom> listed_rooms(const Status& status, sim::Count max_players) {
  std::vector<protocol::ListedRoom> rooms;
  for (const RoomStatus& room : status.rooms) {
    if (room.unlisted) continue;
    rooms.push_back({room.name, room.mode, room.level, room.players, max_players, room.bots,
                     room.locked, room.names});
  }
  return rooms;
}

}  // namespace kirkwood::server
