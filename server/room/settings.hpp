#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>

#include "protocol/secure/crypto.hpp"
#include "protocol/view/chat.hpp"
#include "protocol/view/room.hpp"
#include "protocol/wire/farewell.hpp"
#include "replays/resumption.hpp"
#include "sim/levels/match_rules.hpp"

namespace kirkwood::server {

using protocol::kMaxSpectators;
using replays::Resumption;

/// What a player brings from a saved campaign.
struct CarryOver {
  std::uint32_t score = 0;
  std::uint8_t lives = 0;
};

constexpr std::size_t kMaxStandingRooms = 64;

/// A room of the operator's. It is always listed and can always be entered, though it runs only
/// while someone is in it. Its visitors' wishes change nothing.
struct StandingRoom {
  std::string name;
  std::u32string key;  ///< The `name_key` of that.
  sim::Rules rules;    ///< Valid, with seats for the players and the bots.
  bool fixed_seed = false;
  sim::Count bots = 0;
  bool fills = false;    ///< The operator named no number of bots; see `MatchPlan::fills`.
  std::string password;  ///< Empty for none.
  bool listed = true;

  replays::Privacy privacy() const { return {!listed, !password.empty()}; }
  bool operator==(const StandingRoom&) const = default;
};

/// What an operator decides about rooms and who may join them.
struct ServerSettings {
  sim::Rules rules;  ///< Valid. What a room plays unless its maker chooses; its seats are set here.
  bool fixed_seed = false;  ///< Whether every room uses the rules' seed, or draws its own.
  sim::Count bots = 0;
  bool fills = false;       ///< The operator named no number of bots; see `MatchPlan::fills`.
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
  /// Of different rooms, and at most `max_rooms`. Each opens at once, and holds its players' seats
  /// as after a dropout.
  std::vector<Resumption> resumed;
  std::vector<CarryOver> carry_over;  ///< By seat.
  std::string name = "Kirkwood";      ///< Plain text of at most `kMaxServerNameBytes`.
  protocol::ChatText motd;
  /// It runs in a player's game. That player owns its one room, and it stops when they leave.
  bool hosted_by_player = false;
  /// If replays are published: the start of a `ReplayLink`, up to the slash before "watch".
  std::string replay_site;
  std::vector<StandingRoom> standing_rooms;  ///< They count against no limit on rooms.
  bool player_rooms = true;  ///< Without, only `main` and those exist, and no wish counts.

  /// Null if there is none of that `name_key`.
  const StandingRoom* standing_room(std::u32string_view name_key) const {
    const auto found = std::ranges::find(standing_rooms, name_key, &StandingRoom::key);
    return found == standing_rooms.end() ? nullptr : &*found;
  }
  /// Whether every match of the room of that `name_key` uses the seed of its rules.
  bool fixes_seed_of(std::u32string_view name_key) const {
    const StandingRoom* standing = standing_room(name_key);
    return standing != nullptr ? standing->fixed_seed : fixed_seed;
  }

  /// What clients are told at a shutdown.
  protocol::Reason shutdown_reason() const {
    if (hosted_by_player) return protocol::Reason::HostLeft;
    return restarts ? protocol::Reason::Restarting : protocol::Reason::ShuttingDown;
  }

  bool limits_addresses() const { return max_clients_per_address > 0; }
  bool makes_rooms() const { return player_rooms && room_limit() > 1; }

  /// Takes those settings that can change while the server runs.
  void take_live_settings(ServerSettings&& fresh) noexcept {
    rules = std::move(fresh.rules);
    fixed_seed = fresh.fixed_seed;
    bots = fresh.bots;
    fills = fresh.fills;
    max_bots = fresh.max_bots;
    max_players = fresh.max_players;
    snapshot_rate_hz = fresh.snapshot_rate_hz;
    password = std::move(fresh.password);
    name = std::move(fresh.name);
    motd = fresh.motd;
    standing_rooms = std::move(fresh.standing_rooms);
    player_rooms = fresh.player_rooms;
  }

  /// The most that a room's maker or owner may ask for.
  sim::Count most_bots() const {
    return std::min(std::max(bots, max_bots), sim::kMaxSeats - max_players);
  }

  /// The most rooms at once, apart from standing ones. `main` may open beyond `max_rooms`, so that
  /// it can always be entered, except on a server of one room or one that is set up for a load
  /// test.
  std::size_t room_limit() const {
    return max_rooms + (max_rooms > 1 && max_clients_per_address > 0 ? 1 : 0);
  }
  /// With those that have given way to others, and are still closing.
  std::size_t most_matches_alive() const { return 2 * (room_limit() + kMaxStandingRooms); }
  /// In full rooms, spectators included.
  std::size_t most_clients() const {
    std::size_t clients = room_limit() * (max_players + kMaxSpectators);
    for (const StandingRoom& room : standing_rooms) clients += room.rules.seats + kMaxSpectators;
    return clients;
  }
};

}  // namespace kirkwood::server
