// The rooms as others are told of them: those that run, and the standing ones that are empty.

#include <algorithm>

#include "server/host/room_manager.hpp"

namespace kirkwood::server {
namespace {

using State = RoomEntry::State;

}  // namespace

Status RoomManager::status() const {
  const Placement usual =
      placement_for(sim::capacities_of(settings_.rules), rooms_, facilities_.scheduler);
  Status status{.room_count = size(), .load = usual.thread.load, .overloaded = !usual.fits()};
  for (const auto& [key, entry] : rooms_) {
    if (entry->state != State::Running) continue;
    RoomStatus& room = status.rooms.emplace_back(entry->room->status());
    room.unlisted = entry->access.privacy.unlisted;
    room.locked = entry->access.privacy.locked;
    room.standing = entry->is_standing;
    room.outdated = entry->fate != RoomEntry::Fate::Stays;
    const RoomTerms& terms = entry->terms;
    // A match with settings of its own may have had any number of bots.
    if (entry->spec && terms.bots < terms.rules.seats)
      room.max_players = terms.rules.seats - terms.bots;
  }
  for (const StandingRoom& room : settings_.standing_rooms) {
    const auto [first, end] = rooms_.equal_range(room.key);
    if (std::any_of(first, end,
                    [](const auto& each) { return each.second->state == State::Running; }))
      continue;
    const auto chosen = chosen_levels_.find(room.key);
    const auto& levels = chosen != chosen_levels_.end() ? chosen->second.levels : room.rules.levels;
    status.empty_rooms.push_back({.name = room.name,
                                  .mode = room.rules.mode,
                                  .level = levels[0].name,
                                  .bots = room.bots,
                                  .unlisted = !room.listed,
                                  .locked = !room.password.empty(),
                                  .standing = true,
                                  .max_players = room.rules.seats - room.bots});
  }
  std::ranges::sort(status.rooms, {}, &RoomStatus::name);
  return status;
}

}  // namespace kirkwood::server
