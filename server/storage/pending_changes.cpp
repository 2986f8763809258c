#include "server/storage/pending_changes.hpp"

#include <algorithm>

#include "server/storage/room_table.hpp"
#include "server/storage/stored_names.hpp"

namespace kirkwood::server {

bool PendingChanges::add(PlayerRecord player) {
  const PlayerId id = player.id;
  if (const auto earlier = players.find(id); earlier != players.end()) {
    player.first_seen = std::min(player.first_seen, earlier->second.first_seen);
  } else if (players.size() >= kMaxPendingRecords) {
    return false;
  }
  players.insert_or_assign(id, std::move(player));
  return true;
}

bool PendingChanges::add(VisitRecord visit) {
  const VisitKey key = visit_key(visit);
  visits.insert_or_assign(key, std::move(visit));
  if (visits.size() <= kMaxPendingRecords) return true;
  visits.erase(visits.begin());
  return false;
}

bool PendingChanges::add(RoomRecord room) {
  const std::string key = stored_name_key(room.name);
  if (rooms.size() >= kMaxStoredRooms && !rooms.contains(key)) {
    erase_room(key);  // What is stored may be less private.
    return false;
  }
  rooms.insert_or_assign(key, std::move(room));
  erased_rooms.erase(key);
  return true;
}

bool PendingChanges::erase_room(std::string key) {
  rooms.erase(key);
  if (erased_rooms.size() >= kMaxStoredRooms) return erased_rooms.contains(key);
  erased_rooms.insert(std::move(key));
  return true;
}

bool PendingChanges::add(PendingChanges& newer) {
  if (empty()) {
    std::swap(*this, newer);
    return true;
  }
  // Copied, so that nothing is lost if memory runs out half-way.
  bool kept_all = true;
  for (const auto& [id, player] : newer.players) kept_all &= add(player);
  for (const auto& [key, visit] : newer.visits) kept_all &= add(visit);
  for (const std::string& key : newer.erased_rooms) kept_all &= erase_room(key);
  for (const auto& [key, room] : newer.rooms) kept_all &= add(room);
  newer = {};
  return kept_all;
}

}  // namespace kirkwood::server
