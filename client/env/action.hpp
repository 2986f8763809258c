#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

#include "client/env/kirkwood/env.h"
#include "sim/input.hpp"

namespace kirkwood::env {

constexpr std::size_t kActionFloats = sizeof(KirkwoodAction) / sizeof(float);

inline bool is_finite(const KirkwoodAction& action) {
  constexpr std::uint32_t kExponent = 0x7F80'0000;
  bool finite = true;
  for (const std::uint32_t bits : std::bit_cast<std::array<std::uint32_t, kActionFloats>>(action))
    finite &= (bits & kExponent) != kExponent;
  return finite;
}

/// The action must be finite.
inline sim::Input input_of(const KirkwoodAction& action) {
  using sim::Input;
  const auto scaled = [](float share, float full) {
    const float value = std::min(std::max(share, -1.0F), 1.0F) * full;
    return static_cast<int>(value + std::copysign(0.5F, value));
  };
  Input input;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    input.thrust[axis] = static_cast<std::int8_t>(scaled(action.thrust[axis], Input::kFullThrust));
    input.turn[axis] = static_cast<std::int16_t>(scaled(action.turn[axis], Input::kFullTurn));
  }
  const auto pressed = [](float value, std::uint8_t button) { return value > 0 ? button : 0; };
  input.buttons = pressed(action.fire, Input::kFire) | pressed(action.boost, Input::kBoost) |
                  pressed(action.assist_off, Input::kAssistOff) |
                  pressed(action.missile, Input::kMissile);
  return input;
}

}  // namespace kirkwood::env
