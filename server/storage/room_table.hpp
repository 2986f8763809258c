#pragma once

#include "server/room/records.hpp"
#include "server/storage/sqlite.hpp"

namespace kirkwood::server {

/// The most rooms that are loaded, or wait to be written. No server has so many.
constexpr std::size_t kMaxStoredRooms = 20'000;

/// Whether the room has been empty for so long that it is forgotten.
inline bool has_expired(const RoomRecord& room, WallTime now) {
  return room.places.empty() && room.last_used + kRoomSleep <= now;
}

/// The rooms in the database. Each is one record with a checksum, and is believed whole or not at
/// all: no damage or edit can take away just its password, or one of those who were removed.
class RoomTable {
 public:
  struct Loaded {
    std::vector<RoomRecord> rooms;          ///< The last used last.
    std::vector<std::string> damaged_keys;  ///< Of the rows that were left out.
  };

  RoomTable(SqlConnection& connection, const protocol::Key& server_secret);

  void save(const RoomRecord& room);
  /// The same, unless a room of that name is there which was used later.
  void restore(const RoomRecord& room);
  /// `key` is a `stored_name_key`.
  void erase(std::string_view key);
  /// Leaves out those that have expired.
  Loaded load(WallTime now);
  /// Deletes those that have expired, and returns when the next one will.
  std::optional<WallTime> expire(WallTime now);

 private:
  SqlConnection& connection_;
  const protocol::Key& server_secret_;
  SqlStatement save_;
};

}  // namespace kirkwood::server
