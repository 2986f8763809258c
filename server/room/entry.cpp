#include "server/room/entry.hpp"

#include "protocol/secure/channel.hpp"
#include "sim/base/text.hpp"

namespace kirkwood::server {
namespace {

using protocol::Intent;
using protocol::JoinRequest;
using protocol::Reason;
using Refusal = std::optional<Farewell>;

/// Whoever is out of guesses is refused even the right password, or the limit would not slow them.
Refusal judge_guess(const protocol::Key& proof, const protocol::Key& right, bool may_guess,
                    const char* detail) {
  if (!may_guess)
    return Farewell{Reason::TooManyAttempts, "wait 10 seconds before the next password"};
  if (protocol::same_secret(proof, right)) return std::nullopt;
  return Farewell{Reason::WrongPassword, detail, Cause::WrongGuess};
}

Refusal check_making(const JoinRequest& join, const ServerSettings& settings) {
  if (name_key(join.room).empty())
    return Farewell{Reason::BadRequest, "a room's name cannot be blank"};
  if (join.intent != Intent::Enter && settings.player_rooms) return std::nullopt;
  return Farewell{Reason::BadRequest,
                  "it has no room named " + sim::in_quotes(join.room) +
                      (settings.player_rooms ? "" : ", and players cannot make one here")};
}

/// Nobody lands in a room that is less private than they knew it. A player's room never becomes so,
/// but the operator's may.
bool is_less_private_than_known(const JoinRequest& join, const Room& room) {
  const replays::Privacy privacy = room.privacy();
  return !room.is_operators() &&
         ((join.was_unlisted && !privacy.unlisted) || (join.was_locked && !privacy.locked));
}

/// Nor in one that is less private than they ask for, or that they meant to make.
Refusal check_meant(const JoinRequest& join, const Room& room) {
  const replays::Privacy privacy = room.privacy();
  const auto taken = [&](const char* how) {
    return Farewell{Reason::BadRequest,
                    "it already has a room named " + sim::in_quotes(join.room) + how};
  };
  if (join.intent == Intent::Make) return taken("");
  if (join.intent == Intent::Enter) return std::nullopt;
  if (join.unlisted && !join.was_unlisted && !privacy.unlisted) return taken(", which is listed");
  if (!join.room_password.empty() && !privacy.locked && !room.is_operators())
    return taken(", which has no password");
  return std::nullopt;
}

Refusal check_room_password(const Applicant& applicant, const Room& room,
                            const ServerSettings& settings) {
  if (room.has_lost_password())
    return Farewell{Reason::Full, "this room is locked until one of its players is back"};
  const std::optional<protocol::Key>& password = room.password();
  if (!password) return std::nullopt;

  // A client that can send only a server's password may send the room's in its place, provided that
  // the server has none.
  const JoinRequest& join = applicant.join;
  std::optional<protocol::Key> proof =
      settings.password.empty() ? join.password_proof : std::nullopt;
  if (!join.room_password.empty())
    proof = protocol::password_proof(join.room_password, applicant.handshake_hash);
  if (!proof) return Farewell{Reason::WrongPassword, "this room needs one"};
  return judge_guess(*proof, protocol::password_proof(*password, applicant.handshake_hash),
                     applicant.may_guess, "it is not this room's");
}

}  // namespace

Refusal check_server_password(const ServerSettings& settings,
                              const std::optional<protocol::Key>& proof,
                              const protocol::Key& handshake_hash, bool may_guess) {
  if (settings.password.empty()) return std::nullopt;
  if (!proof) return Farewell{Reason::WrongPassword, "this server needs one"};
  return judge_guess(*proof, protocol::password_proof(settings.password, handshake_hash), may_guess,
                     "");
}

bool makes_room(const JoinRequest& join, const Person& person, const Room* room) {
  if (room == nullptr) return true;
  if (!room->is_asleep() || room->is_operators() || join.intent == Intent::Enter) return false;
  const bool is_public = room->privacy().is_public();
  const bool asks_for_another =
      join.intent == Intent::Make || (is_public && (join.unlisted || !join.room_password.empty()));
  if (is_public && !room->record().has_lobby)
    return asks_for_another || join.spec != sim::MatchSpec();
  return asks_for_another && room->roll().is_maker(person);
}

Refusal decide_entry(const Applicant& applicant, const Room* room, const ServerSettings& settings,
                     bool draining) {
  if (applicant.ban) return Farewell{Reason::Other, *applicant.ban, Cause::Banned};

  // Whoever has a place was let in, and is not asked again. But a restart is how an operator locks
  // everyone out, so the operator's passwords are asked for after one.
  const JoinRequest& join = applicant.join;
  const PlaceRecord* place =
      room != nullptr ? room->roll().place_of(applicant.person.token) : nullptr;
  const bool has_proved_passwords = place != nullptr && place->is_from_this_run;
  if (!has_proved_passwords) {
    if (Refusal refusal = check_server_password(settings, join.password_proof,
                                                applicant.handshake_hash, applicant.may_guess))
      return refusal;
  }
  if (draining && place == nullptr) {
    return Farewell{settings.shutdown_reason(), "it takes nobody new while its last rounds end",
                    Cause::Draining};
  }

  if (room == nullptr || makes_room(join, applicant.person, room))
    return check_making(join, settings);
  if (room->roll().has_removed(applicant.person)) return Farewell{Reason::Removed};
  if (is_less_private_than_known(join, *room)) {
    return Farewell{Reason::BadRequest,
                    "that room has closed, and the one that has its name now is less private"};
  }
  if (has_proved_passwords || (place != nullptr && !room->is_operators())) return std::nullopt;
  if (Refusal refusal = place == nullptr ? check_meant(join, *room) : std::nullopt) return refusal;
  const Refusal refusal = check_room_password(applicant, *room, settings);
  return refusal && refusal->reason() == Reason::WrongPassword ? refusal->of_room() : refusal;
}

}  // namespace kirkwood::server
