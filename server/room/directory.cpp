#include "server/room/directory.hpp"

namespace kirkwood::server {
namespace {

bool is_sleeping_players_room(const Room& room) {
  return room.is_asleep() && !room.is_operators();
}

std::optional<PlayerId> maker_of(const Room& room) {
  const std::vector<MemberRecord>& members = room.record().members;
  return members.empty() ? std::nullopt : std::optional(members[0].player);
}

}  // namespace

void Directory::restore(std::vector<RoomRecord> records) {
  for (RoomRecord& record : records) {
    const auto room = std::make_shared<Room>(std::move(record));
    const StandingRoom* standing = settings_.standing_room(room->key());
    if (room->is_operators() && standing == nullptr && !room->is_main()) {
      store_.erase_room(room->name());
      continue;
    }
    if (room->is_operators()) room->become_operators(standing);
    put(room);
  }
}

bool Directory::allows(const Room& room) const {
  const bool is_operators = room.is_main() || settings_.standing_room(room.key()) != nullptr;
  return is_operators == room.is_operators() && (is_operators || settings_.player_rooms);
}

bool Directory::is_over(const Room& room, WallTime now) const {
  if (room.activity() != Room::Activity::NoMatch) return false;
  if (!allows(room)) return true;
  if (!room.is_asleep()) return false;
  if (room.is_daily()) return true;  // It has nothing to keep.
  const bool keeps_levels = room.is_operators() && room.chosen_levels;
  return room.has_lost_password() ||
         (!room.is_unsaved() && !keeps_levels && now >= room.record().last_used + kRoomSleep);
}

std::shared_ptr<Room> Directory::find(std::string_view name) {
  std::u32string key = name_key(name);
  if (const auto found = rooms_.find(key); found != rooms_.end()) {
    if (!is_over(*found->second, clock_())) return found->second;
    erase(found);
  }
  const StandingRoom* standing = settings_.standing_room(key);
  if (standing == nullptr && key != kMainRoomKey) return nullptr;
  auto room = std::make_shared<Room>(
      RoomRecord{.name = standing != nullptr ? standing->name : "main", .last_used = clock_()});
  room->become_operators(standing);
  rooms_.emplace(std::move(key), room);
  return room;
}

// The time, and random bits that tell it from the rooms of servers that share a record folder.
void Directory::give_id(Room& room) {
  if (room.record().id != 0) return;
  const auto seconds = static_cast<std::uint64_t>(clock_().time_since_epoch().count());
  room.set_id(std::max(newest_id_ + 1, seconds << 24 | protocol::random_u32() >> 8));
}

void Directory::put(const std::shared_ptr<Room>& room) {
  newest_id_ = std::max(newest_id_, room->record().id);
  rooms_.insert_or_assign(room->key(), room);
  is_idle_ = false;
}

Directory::Rooms::iterator Directory::erase(Rooms::iterator place) {
  store_.erase_room(place->second->name());
  return rooms_.erase(place);
}

void Directory::erase(const Room& room) {
  const auto found = rooms_.find(room.key());
  if (found != rooms_.end() && found->second.get() == &room) erase(found);
}

void Directory::follow_settings() {
  is_idle_ = false;
  for (const auto& [key, room] : rooms_) {
    room->chosen_levels.reset();
    const StandingRoom* standing = settings_.standing_room(key);
    // A standing room that takes the name of a player's private one must not open that to everyone.
    const bool may_take = room->is_operators() || room->privacy().is_public();
    if (may_take && (standing != nullptr || room->is_main())) room->become_operators(standing);
  }
}

// Called for each room as it falls asleep, so at most one has to go.
void Directory::keep_bounds(const Room& newest) {
  std::vector<const Room*> sleeping;
  std::map<protocol::Ip, std::size_t> by_origin;
  for (const auto& [key, room] : rooms_) {
    if (!is_sleeping_players_room(*room) || room->is_unsaved()) continue;
    sleeping.push_back(room.get());
    std::size_t& count = by_origin[room->origin];
    count = room->origin == protocol::Ip{} ? 1 : count + 1;  // Unknown ones are not one address.
  }
  const std::size_t total = sleeping.size();
  const auto is_makers = [&](const Room* room) { return maker_of(*room) == maker_of(newest); };
  if (std::cmp_greater(std::ranges::count_if(sleeping, is_makers), kMaxSleepingRoomsOfAPlayer)) {
    std::erase_if(sleeping, std::not_fn(is_makers));
  } else if (total > kMaxSleepingRooms) {
    const protocol::Ip most = std::ranges::max_element(by_origin, {}, [](const auto& each) {
                                return each.second;
                              })->first;
    std::erase_if(sleeping, [&](const Room* room) { return room->origin != most; });
  } else {
    return;
  }
  erase(*std::ranges::min(sleeping, {}, [&](const Room* room) {
    return std::pair(room == &newest, room->record().last_used);
  }));
}

void Directory::tidy(protocol::Time now) {
  const WallTime wall = clock_();
  is_idle_ = false;
  bool all_asleep = true;
  const bool looks_at_sleepers = std::exchange(sleepers_seen_at_, wall) != wall;  // Once a second.
  for (auto place = rooms_.begin(); place != rooms_.end();) {
    Room& room = *place->second;
    if (!looks_at_sleepers && room.is_asleep() && !room.is_unsaved()) {
      ++place;
      continue;
    }
    if (room.activity() != Room::Activity::MatchComing) room.roll().expire_holds(now);
    if (is_over(room, wall)) {
      place = erase(place);
      continue;
    }
    all_asleep = all_asleep && room.is_asleep();
    if (!room.is_unsaved()) {
      ++place;
      continue;
    }
    room.note_use(wall);
    store_.save(room.record());
    room.note_saved();
    const std::shared_ptr<Room> kept = place->second;
    if (is_sleeping_players_room(room)) keep_bounds(room);
    place = rooms_.upper_bound(kept->key());
  }
  is_idle_ = all_asleep;
}

void Directory::forget(const PlayerId& player) {
  for (const auto& [key, room] : rooms_) {
    const bool sleeps = room->is_asleep() && !room->is_unsaved();
    room->roll().forget(player);
    if (!room->is_unsaved()) continue;
    // At once, and without prolonging a room's sleep.
    if (!sleeps) room->note_use(clock_());
    store_.save(room->record());
    room->note_saved();
  }
}

std::vector<SleepingRoomStatus> Directory::sleeping_rooms() const {
  const WallTime now = clock_();
  std::vector<SleepingRoomStatus> rooms;
  for (const auto& [key, room] : rooms_) {
    if (room->activity() != Room::Activity::NoMatch || room->is_operators() || is_over(*room, now))
      continue;
    rooms.push_back({room->name(), room->privacy().unlisted, room->privacy().locked,
                     maker_of(*room),
                     (room->is_asleep() ? room->record().last_used : now) + kRoomSleep});
  }
  return rooms;
}

std::shared_ptr<Room> Directory::find_as_stored(std::u32string_view key) const {
  const auto found = rooms_.find(key);
  return found == rooms_.end() ? nullptr : found->second;
}

}  // namespace kirkwood::server
