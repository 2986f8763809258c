#pragma once

// What a client sends, as plain values.

#include <optional>
#include <string>
#include <vector>

#include "protocol/net/limits.hpp"
#include "protocol/secure/envelope.hpp"
#include "protocol/view/chat.hpp"
#include "protocol/wire/builder.hpp"
#include "sim/input.hpp"
#include "sim/rules/match_spec.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::wire {
struct Report;
struct Join;
}  // namespace kirkwood::wire

namespace kirkwood::protocol {

/// Which snapshots a client has applied: bit n of `bits` is for counter `newest - n`.
struct Acks {
  std::uint32_t newest = 0;
  std::uint32_t bits = 0;
};

/// What a client's players want of the match. Every report repeats it, so none is lost.
struct Choices {
  // By the client's own seats.
  std::array<bool, kMaxSeatsPerClient> ready{};
  std::array<sim::Team, kMaxSeatsPerClient> teams{};  ///< None for any.
  std::uint8_t next_level = sim::kNoLevel;            ///< The seats' vote for the next arena.
  bool start = false;                                 ///< It counts only from the room's owner.

  bool operator==(const Choices&) const = default;
};

/// Something that a client wants done once.
struct Request {
  /// The values are part of the wire protocol. The last two count only from the room's owner.
  enum class Kind : std::uint8_t { Say, SayToTeam, Remove, SetUp };

  Kind kind = Kind::Say;
  ChatText text;             ///< What to say, or the name of whom to remove.
  std::uint8_t speaker = 0;  ///< Among the client's own seats.
  sim::MatchSpec spec;       ///< What to set up. It travels as a join's does.

  bool is_chat() const { return kind == Kind::Say || kind == Kind::SayToTeam; }
};

struct Report {
  Acks acks;
  std::uint32_t tick = 0;
  sim::SeatId watch = sim::kNoSeat;
  bool leave = false;
  Choices choices;
  std::optional<Cookie> cookie;
  std::optional<sim::Position> eye;  ///< Of a spectator's free camera.
  std::uint32_t request_number = 0;  ///< From 1; 0 if there is no request.
  std::size_t input_count = 0;
  /// Newest tick first; within a tick, one for each seat.
  std::array<sim::Input, kMaxInputsPerReport * kMaxSeatsPerClient> inputs{};
  Request request;
};

/// The values are part of the wire protocol.
enum class Intent : std::uint8_t { EnterOrMake, Enter, Make };

struct JoinRequest {
  std::string room = "main";
  std::vector<std::string> names;  ///< One per seat; none to spectate.
  Key token{};
  std::optional<Key> password_proof;
  /// For a room that this join makes. The wire has no place for a file, a seed or asteroids. It
  /// carries one level to go on from or, along with `options`, a list of 2 to 16.
  sim::MatchSpec spec;
  Intent intent = Intent::EnterOrMake;
  bool unlisted = false;  ///< For a room that this join makes.
  /// Opens a room that has a password of its own, or locks one that this join makes.
  std::string room_password;
  // What the room is known to have been. A player's room that is less private is not entered.
  bool was_unlisted = false;
  bool was_locked = false;

  std::optional<Key> identity;  ///< See identity.hpp. Without one, the token tells who it is.
  std::string spectator_name;   ///< If it has no `names`. Empty leaves that to the server.
  sim::Pilot pilot = sim::Pilot::Person;

  /// Makes sure that this join neither makes nor enters a room that is less private than that.
  void keep_private(bool is_unlisted, bool is_locked);
};

/// Neither allocates. Inputs beyond the limit are ignored.
Bytes write_report(Builder& builder, const Report& report);
/// Leaves the inputs beyond the count as they were, and the request if there is none.
void read_report(const wire::Report& report, Report& plain);
std::optional<Cookie> read_cookie(const wire::Report& report);

/// What keeps a request from being sent or granted, in words for the player.
std::optional<sim::Error> check_join(const JoinRequest& join);
/// `join` must have passed `check_join`.
Bytes write_join(Builder& builder, const JoinRequest& join);
sim::Result<JoinRequest> read_join(const wire::Join& join);

/// What the world knows the `index`th player of a token by.
sim::TokenHash token_hash(const Key& token, std::size_t index);

}  // namespace kirkwood::protocol
