#pragma once

#include <cstdint>

namespace kirkwood::sim {

/// The number of steps that a world has taken. "At tick T" is the state after T steps, and the
/// inputs "of tick T" are those of the step that leads to it.
using Tick = std::uint64_t;

/// An index into a pool.
using Slot = std::uint32_t;
constexpr Slot kNoSlot = 0xFFFF'FFFF;

/// A player's place in a match, which is also the slot of their ship.
using SeatId = std::uint8_t;
constexpr SeatId kNoSeat = 0xFF;
constexpr std::uint32_t kMaxSeats = 128;

/// Raised by every change of behaviour. Older versions keep their behaviour for old replays;
/// sim/rules/features.hpp says what each one brought.
using RulesVersion = std::uint32_t;
constexpr RulesVersion kRulesVersion = 3;

constexpr std::uint32_t kTicksPerSecond = 60;
constexpr float kTickSeconds = 1.0F / kTicksPerSecond;

/// The nearest whole number of ticks, for a duration that is not negative.
constexpr std::uint32_t to_ticks(float seconds) {
  return (static_cast<std::uint32_t>(seconds * (2 * kTicksPerSecond)) + 1) / 2;
}

/// Takes one tick off a timer that rests at zero.
template <class T>
constexpr void count_down(T& ticks) {
  if (ticks > 0) --ticks;
}

}  // namespace kirkwood::sim
