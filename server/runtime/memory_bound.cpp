#include "server/runtime/memory_bound.hpp"

#include <algorithm>

#include "server/match/memory.hpp"
#include "server/room/players.hpp"

namespace kirkwood::server {

std::string memory_statement(const ServerSettings& server) {
  const sim::Count seats =
      std::min(sim::kMaxSeats, server.max_players + std::max(server.bots, server.max_bots));
  std::vector<sim::Rules> playable = {server.rules};
  playable[0].seats = seats;
  for (const sim::ModeRules& wish : sim::kModes) {
    playable.push_back(*sim::rules_for({.mode = wish.mode}, seats));
  }
  for (const Resumption& match : server.resumed) playable.push_back(match.rules);
  const auto full_bytes = [&](const sim::Rules& rules) {
    const sim::Capacities most = sim::capacities_of(rules);
    // Its recording, and one of a closed room that waits for a stalled disk.
    const std::uint64_t recording =
        match_bytes(most, server.record_folder.has_value()) - match_bytes(most, false);
    return match_bytes(most, false) + 2 * recording +
           (most.ships + kMaxSpectators) * client_bytes(most);
  };
  std::uint64_t room = 0;
  for (const sim::Rules& rules : playable) room = std::max(room, full_bytes(rules));
  std::uint64_t standing = 0;
  for (const StandingRoom& each : server.standing_rooms) standing += full_bytes(each.rules);
  // The program, the log's queue, the sleeping rooms, the most connections and addresses outside
  // rooms, and the players that it knows.
  constexpr std::uint64_t kBaseBytes = (64 << 20) + kMaxKnownPlayers * kBytesOfAPlayer;
  return "worst-case memory is " +
         mebibytes_text(kBaseBytes + server.room_limit() * room + standing) + ": " +
         std::to_string(server.max_rooms) +
         (server.max_rooms == 1 ? " full room of " : " full rooms of ") + mebibytes_text(room) +
         (server.room_limit() > server.max_rooms ? ", and main besides" : "") +
         (standing > 0 ? ", and " + mebibytes_text(standing) + " of standing rooms" : "");
}

}  // namespace kirkwood::server
