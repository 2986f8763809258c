#pragma once

// All that enters a step from outside: each seat's controls, and the commands that change who
// plays. A replay records exactly these, tick by tick.

#include <array>
#include <cstdint>
#include <span>

#include "sim/base/text.hpp"
#include "sim/base/units.hpp"
#include "sim/rules/words.hpp"

namespace kirkwood::sim {

/// One seat's controls for one tick, in the ship's own axes: +x right, +y up, -z forward.
/// Every value is valid, and all zeros is "hands off".
struct Input {
  static constexpr int kFullThrust = 127;
  static constexpr int kFullTurn = 32767;
  static constexpr std::uint8_t kFire = 1;
  static constexpr std::uint8_t kBoost = 2;
  static constexpr std::uint8_t kAssistOff = 4;
  static constexpr std::uint8_t kMissile = 8;

  std::array<std::int8_t, 3> thrust{};
  std::array<std::int16_t, 3> turn{};  ///< Right-handed: pitch up, yaw left, roll left.
  std::uint8_t buttons = 0;

  bool holds(std::uint8_t button) const { return (buttons & button) != 0; }
  bool operator==(const Input&) const = default;
};

/// The hash of a player's secret token. It proves a claim to a seat, and cannot make one.
struct TokenHash {
  std::array<std::uint8_t, 16> bytes{};
  bool operator==(const TokenHash&) const = default;
};

/// What flies a seat. A server takes its client's word for it.
enum class Pilot : std::uint8_t {
  Person,
  Bot,      ///< One of the built-in pilots.
  Program,  ///< Anything else: a script, recorded inputs or somebody's own code.
};

template <>
inline constexpr auto kWords<Pilot> = words("person", "bot", "program");

/// An Identify's `token` starts with the player's id. The next byte is 1 for a guest of theirs.
constexpr std::size_t kPlayerIdBytes = 10;

enum class CommandKind : std::uint8_t {
  Join,
  Leave,
  Drop,    ///< The connection was lost: the ship leaves play, and the seat is kept.
  Return,  ///< A dropped player is back.
  // From rules version 2 on:
  Ready,        ///< In the warm-up; `value` is 1 for ready, and 0 to take that back.
  ChooseTeam,   ///< `value` is a Team. It does nothing during play.
  ChooseLevel,  ///< `value` is the index of the next round's arena. The seat does not matter.
  Start,        ///< Ends the warm-up, whoever is ready. The seat does not matter.
  // From rules version 3 on:
  Rename,  ///< The seat's player is called `name` from now on.
  /// `token` says who has the seat, and `value` is a Pilot. A seat that a bot or a program has
  /// flown stays marked so until it is left.
  Identify,
};

constexpr bool is_known(CommandKind value) {
  switch (value) {
    case CommandKind::Join:
    case CommandKind::Leave:
    case CommandKind::Drop:
    case CommandKind::Return:
    case CommandKind::Ready:
    case CommandKind::ChooseTeam:
    case CommandKind::ChooseLevel:
    case CommandKind::Start:
    case CommandKind::Rename:
    case CommandKind::Identify:
      return true;
  }
  return false;
}

/// A change to who plays, or to how. One that doesn't apply, like a join to a taken seat, does
/// nothing.
struct Command {
  CommandKind kind = CommandKind::Join;
  SeatId seat = 0;
  // For Join only:
  bool bot = false;
  std::uint8_t lives = 0;   ///< From a saved campaign; 0 takes the level's.
  std::uint32_t score = 0;  ///< From a saved campaign.
  Name name;                ///< For Rename too.
  TokenHash token;          ///< For Identify too.
  std::uint8_t value = 0;   ///< For the kinds that say so.

  bool operator==(const Command&) const = default;
};

constexpr std::size_t kMaxCommandsPerTick = 2 * kMaxSeats;

/// Everything from outside that one step sees.
struct TickInput {
  std::span<const Command> commands;
  std::span<const Input> inputs;  ///< By seat. Seats beyond the end are hands off.
};

}  // namespace kirkwood::sim
