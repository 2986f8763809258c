#include "server/status.hpp"

#include <algorithm>

namespace kirkwood::server {

std::string ip_text(const protocol::Ip& ip) {
  if (!protocol::is_ipv4(ip)) return protocol::ipv6_text(ip);
  const std::string with_port = protocol::Address{ip}.text();
  return with_port.substr(0, with_port.find(':'));
}

std::vector<RoomStatus> all_rooms(const Status& status) {
  std::vector<RoomStatus> rooms = status.rooms;
  rooms.insert(rooms.end(), status.empty_rooms.begin(), status.empty_rooms.end());
  std::ranges::sort(rooms, {}, &RoomStatus::name);
  return rooms;
}

std::vector<protocol::ListedRoom> listed_rooms(const Status& status, sim::Count max_players) {
  std::vector<protocol::ListedRoom> rooms;
  for (const RoomStatus& room : all_rooms(status)) {
    if (room.unlisted) continue;
    rooms.push_back({room.name, room.mode, room.level, room.players,
                     room.max_players.value_or(max_players), room.bots, room.locked, room.names});
  }
  return rooms;
}

}  // namespace kirkwood::server
