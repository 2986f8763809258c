#pragma once

// What `kirkwood-replay info` tells of a file: its header, its extent and its players' scores.

#include <algorithm>
#include <filesystem>

#include "protocol/secure/identity.hpp"
#include "replays/file/contents.hpp"
#include "replays/file/fault.hpp"
#include "sim/input.hpp"

namespace kirkwood::sim {
class World;
}  // namespace kirkwood::sim

namespace kirkwood::replays {

constexpr std::size_t kMaxDepartedPlayers = 1024;

/// A player, with the score as it stood on leaving or at the end of the file.
struct PlayerSummary {
  sim::SeatId seat = 0;
  std::string name;
  bool bot = false;
  std::uint32_t score = 0;
  std::uint32_t kills = 0;
  std::uint32_t deaths = 0;
  std::optional<sim::Tick> left_at_tick;
  sim::TokenHash token;     ///< All zeros for a bot or an offline seat.
  std::uint32_t round = 0;  ///< The simulation's, when the score was taken.
  /// None for a seat that no client took. Before rules 3 it comes from the token, as a server's
  /// does for a client without an identity.
  std::optional<protocol::PlayerId> id;
  sim::Pilot pilot = sim::Pilot::Person;
  bool is_guest = false;  ///< Of the player with that id, at whose screen they sat.

  void add_counts_of(const PlayerSummary& earlier);
};

/// What flies a seat that is taken.
sim::Pilot pilot_in(const sim::World& world, sim::Slot seat);
/// Whoever has that seat now.
PlayerSummary player_in(const sim::World& world, sim::Slot seat);

/// Adds a stay in a seat as the last row, unless it has ended and kMaxDepartedPlayers are listed.
/// It replaces the row of the same player's earlier stay, and takes on its counts if that was in
/// the same round. Only a token tells that it is the same player.
template <class Player>
void add_stay(std::vector<Player>& rows, Player stay) {
  const auto earlier = std::find_if(rows.begin(), rows.end(), [&](const Player& row) {
    return row.left_at_tick && row.token == stay.token && stay.token != sim::TokenHash{};
  });
  if (earlier != rows.end()) {
    if (earlier->round == stay.round) stay.add_counts_of(*earlier);
    rows.erase(earlier);
  }
  if (!stay.left_at_tick || rows.size() < kMaxDepartedPlayers) rows.push_back(std::move(stay));
}

struct Summary {
  Header header;
  std::uint64_t size_bytes = 0;
  sim::Tick first_tick = 0;
  Index index;
  /// The first kMaxDepartedPlayers who left for good, in that order, then those there at the end.
  std::vector<PlayerSummary> players;
  /// If set, the rest covers only what precedes it.
  std::optional<Fault> fault;
};

/// Reads the whole file, but simulates only the minutes in which someone leaves and what follows
/// the last keyframe, in a world that is sized by the file's states and not by its rules. Fails
/// only if the header can't be read.
sim::Result<Summary, Fault> summarize_replay(const std::filesystem::path& path);

}  // namespace kirkwood::replays
