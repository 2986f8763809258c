#pragma once

#include <functional>
#include <map>
#include <memory>

#include "server/room/room.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

/// A player's ninth sleeping room takes the place of their oldest.
constexpr std::size_t kMaxSleepingRoomsOfAPlayer = 8;
/// Beyond this, the address with the most loses its oldest.
constexpr std::size_t kMaxSleepingRooms = 1024;

using WallClock = std::function<WallTime()>;

/// All rooms by name, awake or asleep. It tells the store of their changes, and forgets a room that
/// has slept for a day, or that the settings no longer allow.
class Directory {
 public:
  Directory(const ServerSettings& settings, Store& store, const WallClock& clock)
      : settings_(settings), store_(store), clock_(clock) {}

  /// Call `follow_settings` afterwards, once the matches that are resumed have their rooms.
  void restore(std::vector<RoomRecord> records);

  /// Null if there is none. `main` and standing rooms always exist.
  std::shared_ptr<Room> find(std::string_view name);
  /// By its key, even if the settings no longer allow it.
  std::shared_ptr<Room> find_as_stored(std::u32string_view key) const;
  /// Unless it has one.
  void give_id(Room& room);
  /// In place of any that has its name.
  void put(const std::shared_ptr<Room>& room);
  void erase(const Room& room);

  void follow_settings();
  /// If not, it closes at its match's next break, and does not sleep.
  bool allows(const Room& room) const;

  /// Frees the places that have been held too long, and saves what has changed.
  void tidy(protocol::Time now);
  /// Whether `tidy` has nothing more to do, until a room is entered.
  bool is_idle() const { return is_idle_; }

  void forget(const PlayerId& player);
  std::vector<SleepingRoomStatus> sleeping_rooms() const;

 private:
  using Rooms = std::map<std::u32string, std::shared_ptr<Room>, std::less<>>;

  bool is_over(const Room& room, WallTime now) const;
  Rooms::iterator erase(Rooms::iterator place);
  void keep_bounds(const Room& newest);

  const ServerSettings& settings_;
  Store& store_;
  const WallClock& clock_;
  Rooms rooms_;
  std::uint64_t newest_id_ = 0;
  bool is_idle_ = true;
  WallTime sleepers_seen_at_;
};

}  // namespace kirkwood::server
