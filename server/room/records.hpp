#pragma once

// What a server remembers of people and rooms, as plain values. The running server keeps all that
// it decides by in memory, and only tells a `Store` of each change, so it never waits for one.

#include <optional>
#include <string>
#include <vector>

#include "protocol/net/address.hpp"
#include "protocol/net/time.hpp"
#include "protocol/secure/identity.hpp"
#include "protocol/wire/report.hpp"
#include "replays/file/contents.hpp"
#include "server/wall_clock.hpp"

namespace kirkwood::server {

using protocol::PlayerId;

/// The players that a server keeps in memory: those who were there last.
constexpr std::size_t kMaxKnownPlayers = 20'000;
constexpr std::size_t kMaxNamesOfAPlayer = 8;
/// How long an emptied room sleeps before its name is free.
constexpr std::chrono::hours kRoomSleep{24};
/// How long a visit, and so an address, is kept.
constexpr std::chrono::hours kVisitLifetime{7 * 24};

struct PlayerRecord {
  struct UsedName {
    std::string asked;  ///< What they called themselves.
    std::string given;  ///< The same, or with a number.
    WallTime used;
    bool operator==(const UsedName&) const = default;
  };

  PlayerId id;
  WallTime first_seen;
  WallTime last_seen;
  std::vector<UsedName> names;  ///< The last used first. Their guests' names are among them.

  bool operator==(const PlayerRecord&) const = default;
};

/// One seat's time in a room, or a spectator's. Guests at a player's screen have that player's id.
struct VisitRecord {
  std::uint32_t id = 0;  ///< As in `admin players`. With `joined`, it tells one visit from another.
  PlayerId player;
  sim::TokenHash token;  ///< Of the first seat of their game.
  std::string name;
  std::string room;
  protocol::Ip ip{};
  bool spectator = false;
  WallTime joined;
  std::optional<WallTime> left;

  bool operator==(const VisitRecord&) const = default;
};

struct SeatRecord {
  sim::TokenHash token;
  sim::Name name;
  sim::Team team = sim::Team::None;

  bool operator==(const SeatRecord&) const = default;
};

/// A game's or a tab's place in a room, while it is connected or expected back.
struct PlaceRecord {
  PlayerId player;
  sim::TokenHash token;           ///< Of its first seat, even if it has none.
  std::vector<SeatRecord> seats;  ///< None for a spectator.
  sim::Name spectator_name;

  // These are not stored.
  std::uint32_t connection = 0;                  ///< 0 while the place is held for its return.
  protocol::Time held_until = protocol::kNever;  ///< kNever until the wait for it has begun.
  sim::Name former_name;  ///< Of its first seat, or its spectator, if that has taken another.
  bool is_from_this_run = false;  ///< It was given since the server started.

  bool operator==(const PlaceRecord&) const = default;
};

/// Someone who has been in a room.
struct MemberRecord {
  PlayerId player;
  std::array<sim::Team, protocol::kMaxSeatsPerClient> teams{};  ///< By the seats at their screen.

  bool operator==(const MemberRecord&) const = default;
};

struct RoomRecord {
  std::string name;
  bool is_operators = false;  ///< `main` or a standing room, whose settings the config gives.
  replays::Privacy privacy;
  /// The `password_digest` of a player's room. None in a locked one if it is not known.
  std::optional<protocol::Key> password;
  /// What its maker or owner chose to play. None if it was resumed with rules of its own.
  std::optional<sim::MatchSpec> spec;
  bool has_lobby = false;  ///< Then its owner may remove players, and change the match.
  /// Greater for a later room. Its recordings carry it, so that a resumed match is never taken for
  /// another room's.
  std::uint64_t id = 0;
  std::vector<MemberRecord> members;  ///< In the order in which they first came, the maker first.
  std::vector<PlayerId> removed;      ///< By an owner; the last removed last.
  std::vector<PlaceRecord> places;
  WallTime last_used;  ///< A room without places is forgotten `kRoomSleep` after this.
};

/// What a store gives a server as it starts.
struct Remembered {
  std::vector<PlayerRecord> players;  ///< At most kMaxKnownPlayers, the last seen last.
  std::vector<RoomRecord> rooms;
};

/// Where a server tells of its changes. No call waits, but any may throw for lack of memory. This
/// one keeps nothing, which is all that local play needs.
class Store {
 public:
  virtual ~Store() = default;

  /// Asked every 50 ms from the start until it gives something. Whoever joins waits until then.
  virtual std::optional<Remembered> take_remembered() { return Remembered(); }

  /// Each of these replaces what was saved of that player, visit or room.
  virtual void save(const PlayerRecord& /*player*/) {}
  virtual void save(const VisitRecord& /*visit*/) {}
  virtual void save(const RoomRecord& /*room*/) {}
  /// Rooms are told apart by the `name_key` of their names.
  virtual void erase_room(const std::string& /*name*/) {}
};

}  // namespace kirkwood::server
