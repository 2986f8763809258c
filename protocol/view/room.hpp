#pragma once

// What a client knows of its room, apart from the match. None of it is in a replay.

#include <string>
#include <vector>

#include "protocol/view/fixed_text.hpp"
#include "sim/rules/rules.hpp"

namespace kirkwood::protocol {

/// What does not change while the room lasts.
struct RoomFacts {
  struct Level {
    std::string name;
    std::uint8_t number = 0;  ///< 0 unless it is built in.
    bool operator==(const Level&) const = default;
  };

  std::vector<Level> levels;  ///< Empty until the server has told.
  sim::MatchOptions options;
  std::uint8_t bots = 0;
  std::uint8_t max_bots = 0;
  bool unlisted = false;
  bool locked = false;  ///< By a password of its own.
  bool owned = false;   ///< Its owner may remove players, and set it up anew.
  bool fills = false;   ///< Nobody chose `bots`, so the server adds rivals until people come.
  bool operator==(const RoomFacts&) const = default;
};

constexpr std::size_t kMaxSpectators = 16;

struct People {
  static constexpr unsigned kPingStepMs = 5;

  sim::SeatId owner = sim::kNoSeat;  ///< The first seat of the owner's client.
  std::uint8_t spectators = 0;
  std::uint8_t free_seats = 0;
  std::array<std::uint8_t, sim::kMaxSeats> pings{};         ///< In steps; 0 for a bot or a dropout.
  std::array<std::uint8_t, sim::kMaxLevels> votes{};        ///< For the next arena, by its index.
  std::array<sim::Name, kMaxSpectators> spectator_names{};  ///< The first `spectators` of them.

  unsigned ping_ms(sim::SeatId seat) const { return pings[seat] * kPingStepMs; }
  bool operator==(const People&) const = default;
};

/// A URL, or one without its start: ":7777/watch?replay=NAME" is on the game's own host.
using ReplayLink = FixedText<600>;

}  // namespace kirkwood::protocol
