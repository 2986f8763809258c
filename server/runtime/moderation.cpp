#include "server/runtime/moderation.hpp"

namespace kirkwood::server {
namespace {

/// Those that are connected go when their clients do.
void free_held_seats(const HostedMatch& hosted, const PlayerId& player) {
  if (hosted.state() != HostedMatch::State::Running) return;
  for (const PlaceRecord& place : hosted.room().roll().places()) {
    if (place.player != player) continue;
    for (const SeatRecord& seat : place.seats)
      hosted.match()->mailbox().seats_to_free.push(seat.token);
  }
}

/// It loses its place at once, so that it cannot slip back in while its match has yet to notice.
void expel(Visit& visit, const Farewell& farewell) {
  visit.peer.mailbox->expel(farewell);
  visit.hosted->room().roll().leave(visit.connection, false, {});
}

}  // namespace

void Moderation::take_requests(Visit& visit, protocol::Time now) noexcept {
  if (!visit.is_staying()) return;
  visit.peer.mailbox->requests().pop([&](const protocol::Request& request) {
    HostedMatch& hosted = *visit.hosted;
    if (hosted.state() != HostedMatch::State::Running) return;
    protocol::ChatText answer("That was not done: the server has too little memory.");
    try {
      answer = protocol::ChatText(carry_out(visit, request, now).value_or(sim::Error()).message);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the answer says so
    }
    if (!answer.empty()) hosted.match()->mailbox().notices.push({visit.connection, answer});
  });
}

std::optional<sim::Error> Moderation::carry_out(Visit& visit, const protocol::Request& request,
                                                protocol::Time now) {
  const Room& room = visit.hosted->room();
  const PlaceRecord* owner = room.roll().owner(visit.hosted->match()->mailbox().awaits_players);
  if (!room.record().has_lobby || owner == nullptr || owner->player != visit.person.id)
    return sim::Error{"Only the room's owner can do that."};
  if (request.kind == protocol::Request::Kind::Remove) return remove(visit, request.text.view());
  return renewal_.change_match(visit.hosted, request.spec, now);
}

std::optional<sim::Error> Moderation::remove(const Visit& owner, std::string_view name) {
  Room& room = owner.hosted->room();
  const PlaceRecord* place = room.roll().place_named(name);
  if (place == nullptr) return sim::Error{"Nobody of that name is in the room."};
  const PlayerId player = place->player;
  if (player == owner.person.id) return sim::Error{"That is you, or someone at your screen."};
  if (!room.roll().is_junior(player, owner.person.id))
    return sim::Error{"You are standing in for that player, and cannot remove them."};

  free_held_seats(*owner.hosted, player);
  room.roll().remove(player);
  for (auto& [id, visit] : reception_.visits()) {
    if (visit.is_staying() && visit.person.id == player && &visit.hosted->room() == &room)
      expel(visit, protocol::Reason::Removed);
  }
  return std::nullopt;
}

std::optional<PlayerStatus> Moderation::kick(std::uint32_t id, std::string_view words) {
  for (auto& [peer, visit] : reception_.visits()) {
    for (PlayerStatus& player : visit.players()) {
      if (player.id != id) continue;
      expel(visit, {protocol::Reason::Other, words, Cause::Kicked});
      return std::move(player);
    }
  }
  return std::nullopt;
}

// Those who are still waiting are asked again before they get a seat.
std::vector<PlayerStatus> Moderation::expel_banned() {
  std::vector<PlayerStatus> expelled;
  for (auto& [id, visit] : reception_.visits()) {
    const std::optional<std::string> words =
        visit.is_staying() ? reception_.ban_on(visit) : std::nullopt;
    if (!words) continue;
    std::ranges::move(visit.players(), std::back_inserter(expelled));
    expel(visit, {protocol::Reason::Other, *words, Cause::Banned});
  }
  return expelled;
}

bool Moderation::forget(const PlayerId& player) {
  for (const auto& [key, hosted] : matches_.all()) free_held_seats(*hosted, player);
  for (auto& [id, visit] : reception_.visits()) {
    if (visit.person.id != player || visit.peer.state != Peer::State::InMatch) continue;
    visit.is_forgotten = true;
    expel(visit, {protocol::Reason::Other, "the operator erased what this server knew of you",
                  Cause::Kicked});
  }
  rooms_.forget(player);
  return players_.forget(player);
}

}  // namespace kirkwood::server
