#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "protocol/wire/listing.hpp"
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
  bool locked = false;  ///< By a password of its own.
};

struct Status {
  bool accepting = true;          ///< False once it is shutting down.
  std::size_t room_count = 0;     ///< Those being made, closed or searched for included.
  std::vector<RoomStatus> rooms;  ///< Those that are running.
  float load = 0;  ///< Of the tick thread that has the least, which the next room would get.
  bool overloaded = false;  ///< Whether that is too much for another room.
};

/// Those that anyone may see. Each has room for `max_players`.
std::vector<protocol::ListedRoom> listed_rooms(const Status& status, sim::Count max_players);

}  // namespace kirkwood::server
