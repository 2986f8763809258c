// What the operator sees of the players, and does to them and to the running rooms.

#include <algorithm>
#include <tuple>

#include "server/runtime/server.hpp"

namespace kirkwood::server {
namespace {

std::vector<PlayerStatus> players_of(const Peer& peer) {
  if (!peer.join_logged || !peer.is_seated() || peer.expelled_for) return {};
  const std::span<const sim::Name> names = peer.mailbox->names();
  std::vector<PlayerStatus> players;
  for (std::uint32_t i = 0; i < std::max<std::size_t>(1, names.size()); ++i) {
    players.push_back(
        {.id = peer.first_id + i,
         .name = std::string(names.empty() ? "" : names[i].view()),
         .room = peer.room->name,
         .ip = peer.path.remote.ip,
         .on_web_socket = peer.path.web_socket != 0,
         .round_trip = peer.stats.round_trip,
         .loss = peer.loss,
         .token = peer.token(),
         .player_id = protocol::player_id_of(peer.join.identity.value_or(peer.join.token))});
  }
  return players;
}

void expel(Peer& peer, std::string_view words, Cause cause) {
  peer.mailbox->expel(words);
  peer.expelled_for = cause;
}

}  // namespace

std::vector<PlayerStatus> Server::players() const {
  std::vector<PlayerStatus> players;
  for (const auto& [connection, peer] : peers_)
    std::ranges::move(players_of(peer), std::back_inserter(players));
  std::ranges::sort(players, {}, [](const PlayerStatus& each) {
    return std::tie(each.room, each.name, each.id);
  });
  return players;
}

std::optional<PlayerStatus> Server::kick(std::uint32_t id, std::string_view words) {
  for (auto& [connection, peer] : peers_) {
    for (PlayerStatus& player : players_of(peer)) {
      if (player.id != id) continue;
      expel(peer, words, Cause::Kicked);
      return std::move(player);
    }
  }
  return std::nullopt;
}

std::vector<PlayerStatus> Server::expel_banned(protocol::Time now) {
  std::vector<PlayerStatus> expelled;
  for (auto& [connection, peer] : peers_) {
    const bool is_waiting = peer.state == Peer::State::Entering;
    if (!is_waiting && peer.state != Peer::State::InRoom) continue;
    const std::optional<Rejection> rejection = check_bans(peer);
    if (!rejection) continue;
    std::ranges::move(players_of(peer), std::back_inserter(expelled));
    is_waiting ? close(peer, *rejection, now) : expel(peer, rejection->detail(), Cause::Banned);
  }
  return expelled;
}

std::optional<std::size_t> Server::say(const protocol::ChatText& text,
                                       const std::optional<std::string>& room) {
  if (room && !room_manager_.mode_of(*room)) return std::nullopt;
  const std::shared_ptr<RoomEntry> only = room ? room_manager_.entry_named(*room) : nullptr;
  std::size_t reached = 0;
  for (const auto& [key, entry] : room_manager_.entries()) {
    if (entry->state != RoomEntry::State::Running || (room && entry != only)) continue;
    reached += entry->room->announce(text) ? 1 : 0;
  }
  return reached;
}

std::vector<std::string> Server::reload(ServerSettings fresh) {
  settings_.take_live_settings(std::move(fresh));
  listing_expires_ = protocol::Time::min();
  return room_manager_.follow_settings();
}

}  // namespace kirkwood::server
