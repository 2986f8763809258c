#pragma once

// A copy of how the server stands, taken on the main thread. The metrics, /status, the admin page
// and the lists of rooms are all written from one, so none of them touches a running room.

#include <cstdint>
#include <string>
#include <vector>

#include "protocol/net/address.hpp"
#include "protocol/net/time.hpp"
#include "protocol/secure/identity.hpp"
#include "protocol/wire/listing.hpp"
#include "server/wall_clock.hpp"
#include "sim/input.hpp"
#include "sim/rules/rules.hpp"

namespace kirkwood::server {

struct RoomStatus {
  std::string name;
  sim::Mode mode = sim::Mode::Field;
  std::string level;
  sim::Tick tick = 0;
  std::uint32_t clients = 0;
  std::uint32_t players = 0;  ///< Seats held for a dropout included.
  std::uint32_t bots = 0;
  std::uint32_t asteroids = 0;
  float load = 0;  ///< The share of a tick's time that its ticks take, smoothed.
  std::uint64_t skipped_ticks = 0;
  std::vector<std::string> names;  ///< Of the players who are connected, in order.
  bool unlisted = false;
  bool locked = false;    ///< By a password of its own.
  bool standing = false;  ///< It is in the operator's config.
  bool outdated = false;  ///< It is waiting for a break, to take new settings or to close.
  std::optional<sim::Count> max_players;  ///< Unless the server's setting says it.
};

/// An emptied room that is kept for its members.
struct SleepingRoomStatus {
  std::string name;
  bool unlisted = false;
  bool locked = false;
  std::optional<protocol::PlayerId> owner;
  WallTime until;
};

struct DrainStatus {
  std::vector<std::string> waits_for;       ///< The rooms whose rounds have yet to end.
  std::optional<protocol::Time> time_left;  ///< If it has a deadline.

  std::optional<std::int64_t> seconds_left() const {
    if (!time_left) return std::nullopt;
    return std::chrono::ceil<std::chrono::seconds>(*time_left).count();
  }
};

struct Status {
  bool accepting = true;                ///< False once it is draining or shutting down.
  bool draining = false;                ///< And not yet shutting down.
  std::size_t room_count = 0;           ///< Those being made, closed or searched for included.
  std::vector<RoomStatus> rooms;        ///< Those that are running.
  std::vector<RoomStatus> empty_rooms;  ///< Standing rooms that are not running.
  float load = 0;  ///< Of the tick thread that has the least, which the next room would get.
  bool overloaded = false;  ///< Whether that is too much for another room.
  DrainStatus drain;        ///< While it is `draining`.
};

/// One of a client's players, or a spectator.
struct PlayerStatus {
  std::uint32_t id = 0;
  std::string name;
  std::string room;
  protocol::Ip ip{};
  bool on_web_socket = false;
  protocol::Time round_trip{};          ///< 0 until it has been measured.
  float loss = 0;                       ///< The share of the datagrams to it that were lost lately.
  std::optional<sim::TokenHash> token;  ///< Its client's first, if it has one.
  protocol::PlayerId player_id;         ///< A guest has that of the player whose screen it is.
  bool spectator = false;
};

/// "192.0.2.1" or "2001:db8::1".
std::string ip_text(const protocol::Ip& ip);

/// Running or standing, by name.
std::vector<RoomStatus> all_rooms(const Status& status);
/// Those that anyone may see. `max_players` is for any that has no limit of its own.
std::vector<protocol::ListedRoom> listed_rooms(const Status& status, sim::Count max_players);

}  // namespace kirkwood::server
