// What a connection may see and enter: bans, the server's password, a room's own, and the list of
// rooms.

#include "server/names.hpp"
#include "server/runtime/server.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;
using protocol::Time;

/// The list is cached for this long, so that many requests cost little more than one.
constexpr Time kListingLifetime = std::chrono::milliseconds(250);
/// A page costs as much of a client's allowance as this many more reports.
constexpr double kPageCost = 3;

/// An address that is out of guesses is refused even the right password, or the limit would not
/// slow it down.
std::optional<Rejection> judge_guess(Peer& peer, bool is_right, const char* detail, Time now) {
  if (peer.usage->wrong_passwords.available(now) < 1)
    return Rejection{Reason::TooManyAttempts, "wait 10 seconds before the next password"};
  if (is_right) return std::nullopt;
  peer.usage->wrong_passwords.spend(1, now);
  return Rejection{Reason::WrongPassword, detail};
}

bool proves(const protocol::Key& proof, const std::string& password, const Peer& peer) {
  return protocol::same_secret(proof, protocol::password_proof(password, peer.handshake_hash));
}

/// A player's room never becomes less private, so one that seems to have done so is another room.
/// Only the operator decides about `main` and standing rooms.
bool is_less_private_namesake(const RoomEntry& entry, const protocol::JoinRequest& join) {
  const replays::Privacy& privacy = entry.access.privacy;
  return !entry.is_main && !entry.is_standing &&
         ((join.was_unlisted && !privacy.unlisted) || (join.was_locked && !privacy.locked));
}

}  // namespace

std::optional<Rejection> Server::check_bans(const Peer& peer) const {
  const std::optional<std::string> words = facilities_.ban_on(
      {peer.path.remote.ip,
       Suspect::Player{protocol::player_id_of(peer.join.identity.value_or(peer.join.token)),
                       protocol::token_hash(peer.join.token, 0)}});
  if (!words) return std::nullopt;
  return Rejection{Reason::Other, *words, Cause::Banned};
}

std::optional<Rejection> Server::check_password(Peer& peer,
                                                const std::optional<protocol::Key>& proof,
                                                Time now) const {
  if (settings_.password.empty()) return std::nullopt;
  if (!proof) return Rejection{Reason::WrongPassword, "this server needs one"};
  return judge_guess(peer, proves(*proof, settings_.password, peer), "", now);
}

std::optional<Rejection> Server::check_room_access(Peer& peer, const RoomEntry* entry,
                                                   Time now) const {
  const protocol::JoinRequest& join = peer.join;
  if (entry != nullptr && entry->access.keeps_out(join.token)) return Rejection{Reason::Removed};
  if (entry != nullptr && is_less_private_namesake(*entry, join)) {
    return Rejection{Reason::BadRequest,
                     "that room has closed, and the one that has its name now is less private"};
  }
  const StandingRoom* standing = settings_.standing_room(name_key(join.room));
  std::string password = standing != nullptr ? standing->password : "";
  if (entry != nullptr) password = entry->access.password;
  if (password.empty()) return std::nullopt;
  // A client that can send only a server's password may send the room's in its place, provided that
  // the server has none.
  std::optional<protocol::Key> proof =
      settings_.password.empty() ? join.password_proof : std::nullopt;
  if (!join.room_password.empty())
    proof = protocol::password_proof(join.room_password, peer.handshake_hash);
  if (!proof) return Rejection{Reason::WrongPassword, "this room needs one"};
  return judge_guess(peer, proves(*proof, password, peer), "it is not this room's", now);
}

std::optional<Rejection> Server::check_entry(Peer& peer, Time now) const {
  std::optional<Rejection> rejection = check_bans(peer);
  if (!rejection) rejection = check_password(peer, peer.join.password_proof, now);
  if (!rejection) rejection = check_room_access(peer, peer.room.get(), now);
  return rejection;
}

const protocol::Listing& Server::listing(Time now) {
  if (now < listing_expires_) return listing_;
  listing_ = {.server_name = settings_.name,
              .motd = std::string(settings_.motd.view()),
              .locked = !settings_.password.empty(),
              .makes_rooms = settings_.makes_rooms(),
              .max_bots = settings_.most_bots(),
              .rooms = listed_rooms(status(), settings_.max_players)};
  listing_expires_ = now + kListingLifetime;
  return listing_;
}

void Server::receive_list_request(Peer& peer, const protocol::ListRequest& request, Time now) {
  peer.only_listed = true;
  peer.expires = now + kJoinLimit;
  peer.datagrams.spend(kPageCost, now);
  if (const auto rejection = check_bans(peer)) return close(peer, *rejection, now);
  if (!settings_.password.empty() && !request.password_proof) {
    const protocol::Listing name_alone{.server_name = settings_.name, .locked = true};
    return send_sealed(peer, protocol::write_listing_page(builder_, name_alone, request));
  }
  if (const auto rejection = check_password(peer, request.password_proof, now))
    return close(peer, *rejection, now);
  send_sealed(peer, protocol::write_listing_page(builder_, listing(now), request));
}

}  // namespace kirkwood::server
