#pragma once

#include <map>
#include <set>
#include <tuple>

#include "server/room/records.hpp"

namespace kirkwood::server {

/// The most players, and the most visits, that wait to be written.
constexpr std::size_t kMaxPendingRecords = 20'000;

/// Tells one visit from another, also from one on another server that shares the file.
using VisitKey = std::tuple<WallTime, std::uint32_t, PlayerId>;

inline VisitKey visit_key(const VisitRecord& visit) {
  return {visit.joined, visit.id, visit.player};
}

/// What has yet to be written: the newest state of each player, visit and room that has changed.
/// Each kind has a limit of its own, so no flood of joins can crowd out a room.
struct PendingChanges {
  // Each returns false if a change was lost to a limit: this one, or the oldest visit.
  bool add(PlayerRecord player);
  bool add(VisitRecord visit);
  bool add(RoomRecord room);
  /// `key` is a `stored_name_key`.
  bool erase_room(std::string key);
  /// Moves all of `newer` into this.
  bool add(PendingChanges& newer);

  bool empty() const {
    return players.empty() && visits.empty() && rooms.empty() && erased_rooms.empty();
  }

  std::map<PlayerId, PlayerRecord> players;
  std::map<VisitKey, VisitRecord> visits;
  std::map<std::string, RoomRecord> rooms;  ///< By `stored_name_key`.
  std::set<std::string> erased_rooms;       ///< None is also in `rooms`.
};

}  // namespace kirkwood::server
