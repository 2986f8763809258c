#include "server/storage/room_table.hpp"

#include <algorithm>

#include "server/storage/room_json.hpp"
#include "server/storage/stored_names.hpp"

namespace kirkwood::server {

RoomTable::RoomTable(SqlConnection& connection, const protocol::Key& server_secret)
    : connection_(connection),
      server_secret_(server_secret),
      save_(connection.prepare("REPLACE INTO rooms (name_key, last_used, is_empty, record, "
                               "checksum) VALUES (?, ?, ?, ?, ?)")) {}

void RoomTable::save(const RoomRecord& room) {
  const std::string record = room_to_json(room, server_secret_);
  save_.run(stored_name_key(room.name), room.last_used, room.places.empty(), record,
            protocol::sha256(protocol::bytes_of(record)));
}

void RoomTable::restore(const RoomRecord& room) {
  const bool is_outdated =
      connection_.prepare("SELECT 1 FROM rooms WHERE name_key = ? AND last_used > ?")
          .with(stored_name_key(room.name), room.last_used)
          .next();
  if (!is_outdated) save(room);
}

void RoomTable::erase(std::string_view key) {
  connection_.prepare("DELETE FROM rooms WHERE name_key = ?").run(key);
}

RoomTable::Loaded RoomTable::load(WallTime now) {
  Loaded loaded;
  SqlStatement rows = connection_.prepare(
      "SELECT name_key, record, checksum FROM rooms WHERE rowid IN "
      "(SELECT rowid FROM rooms ORDER BY last_used DESC LIMIT ?)");
  rows.with(kMaxStoredRooms);
  while (rows.next()) {
    std::optional<RoomRecord> room;
    protocol::Key checksum{};
    if (rows.read(2, checksum) && checksum == protocol::sha256(protocol::bytes_of(rows.text(1)))) {
      room = room_from_json(rows.text(1), server_secret_);
    }
    if (!room || stored_name_key(room->name) != rows.text(0)) {
      loaded.damaged_keys.emplace_back(rows.text(0));
    } else if (!has_expired(*room, now)) {
      loaded.rooms.push_back(std::move(*room));
    }
  }
  std::ranges::stable_sort(loaded.rooms, {}, &RoomRecord::last_used);
  return loaded;
}

std::optional<WallTime> RoomTable::expire(WallTime now) {
  connection_.prepare("DELETE FROM rooms WHERE is_empty AND last_used <= ?").run(now - kRoomSleep);
  SqlStatement oldest =
      connection_.prepare("SELECT last_used FROM rooms WHERE is_empty ORDER BY 1 LIMIT 1");
  if (!oldest.next()) return std::nullopt;
  return oldest.time(0) + kRoomSleep;
}

}  // namespace kirkwood::server
