#pragma once

// Who may enter a room. One pure function decides, in the same call that hands a client to the
// match, so nothing can change between the decision and the seat.

#include "server/farewell.hpp"
#include "server/room/room.hpp"

namespace kirkwood::server {

/// A join, with what the server knows of its sender.
struct Applicant {
  const protocol::JoinRequest& join;
  Person person;
  protocol::Key handshake_hash;    ///< What its proof of a password is bound to.
  std::optional<std::string> ban;  ///< What to tell them, if they are banned.
  bool may_guess = true;           ///< False after too many wrong passwords.
};

/// None if they may enter, or else why not. `room` is the one that has the join's name, or null.
/// If that is null or `makes_room`, the answer is whether they may make one.
std::optional<Farewell> decide_entry(const Applicant& applicant, const Room* room,
                                     const ServerSettings& settings, bool draining);

/// Whether the join makes a new room. It does in place of a sleeping one if it asks for something
/// else, and either comes from that room's maker or finds a room that nobody runs or guards.
bool makes_room(const protocol::JoinRequest& join, const Person& person, const Room* room);

/// The part of `decide_entry` that the list of rooms needs too.
std::optional<Farewell> check_server_password(const ServerSettings& settings,
                                              const std::optional<protocol::Key>& proof,
                                              const protocol::Key& handshake_hash, bool may_guess);

}  // namespace kirkwood::server
