#pragma once

// What a client sends, as plain values.

#include <optional>
#include <string>
#include <vector>

#include "protocol/net/limits.hpp"
#include "protocol/secure/envelope.hpp"
#include "protocol/wire/builder.hpp"
#include "sim/input.hpp"
#include "sim/rules/rules.hpp"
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
  // These count only from the room's owner.
  std::uint8_t next_level = sim::kNoLevel;
  bool start = false;

  bool operator==(const Choices&) const = default;
};

struct Report {
  Acks acks;
  std::uint32_t tick = 0;
  sim::SeatId watch = sim::kNoSeat;
  bool leave = false;
  Choices choices;
  std::optional<Cookie> cookie;
  std::size_t input_count = 0;
  /// Newest tick first; within a tick, one for each seat.
  std::array<sim::Input, kMaxInputsPerReport * kMaxSeatsPerClient> inputs{};
};

/// What the player who makes a room would like it to play.
struct RoomWish {
  std::optional<sim::Mode> mode;
  std::optional<std::uint8_t> level;
  std::optional<std::uint8_t> bots;
};

struct JoinRequest {
  std::string room = "main";
  std::vector<std::string> names;  ///< One per seat; none to spectate.
  Key token{};
  std::optional<Key> password_proof;
  RoomWish wish;
};

/// Neither allocates. Inputs beyond the limit are ignored.
Bytes write_report(Builder& builder, const Report& report);
/// Leaves the inputs beyond the count as they were.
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
