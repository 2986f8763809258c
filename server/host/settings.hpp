#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>

#include "protocol/secure/crypto.hpp"
#include "replays/resumption.hpp"
#include "server/room/plan.hpp"
#include "sim/levels/match_choice.hpp"

namespace kirkwood::server {

/// Its room opens at once, and holds its players' seats as after a dropout.
using replays::Resumption;

/// What an operator decides about rooms and who may join them.
struct HostSettings {
  sim::Rules rules;  ///< Valid. What a room plays unless its maker chooses; its seats are set here.
  bool fixed_seed = false;  ///< Whether every room uses the rules' seed, or draws its own.
  sim::Count bots = 0;
  sim::Count max_bots = 8;  ///< The most that a room's maker may ask for, unless `bots` is more.
  sim::Count max_players = 16;  ///< Per room. With `bots`, at most kMaxSeats.
  std::size_t max_rooms = 16;
  std::size_t max_clients_per_address = 32;  ///< 0 lifts the limits on an address.
  std::uint32_t snapshot_rate_hz = 30;
  std::optional<std::filesystem::path> record_folder;
  std::uint64_t record_max_bytes = 0;  ///< For the whole folder; 0 for no limit.
  /// Whether its next start resumes its matches, so that clients should wait for it at a shutdown.
  bool restarts = false;
  std::string password;  ///< Empty for none.
  protocol::KeyPair key = protocol::KeyPair::generate();
  std::vector<Resumption> resumed;    ///< Of different rooms, and at most `max_rooms`.
  std::vector<CarryOver> carry_over;  ///< By seat.
  std::string name = "Kirkwood";      ///< Plain text of at most `kMaxServerNameBytes`.
  protocol::ChatText motd;
  /// It runs in a player's game. That player owns its one room, and it stops when they leave.
  bool hosted_by_player = false;
  /// If replays are published: the start of a `ReplayLink`, up to the slash before "watch".
  std::string replay_site;

  /// The most that a room's maker or owner may ask for.
  sim::Count most_bots() const {
    return std::min(std::max(bots, max_bots), sim::kMaxSeats - max_players);
  }

  /// The most rooms at once. `main` may open beyond `max_rooms`, so that it can always be entered,
  /// except on a server of one room or one that is set up for a load test.
  std::size_t room_limit() const {
    return max_rooms + (max_rooms > 1 && max_clients_per_address > 0 ? 1 : 0);
  }
  /// With those that have given way to others, and are still closing.
  std::size_t most_rooms_alive() const { return 2 * room_limit(); }
};

}  // namespace kirkwood::server
