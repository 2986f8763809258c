#pragma once

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

#include <array>
#include <bitset>

#include "client/settings/settings.hpp"
#include "sim/input.hpp"

namespace kirkwood::client {

/// What one device's keys, buttons and axes are doing.
class Buttons {
 public:
  /// False if nothing changed.
  bool set(Binding binding, bool down);
  void move_axis(std::size_t axis, std::int16_t position);
  /// Whether an axis direction counts as a pressed button now. It takes a firmer push to begin
  /// than to last, and a stick begins only the nearer of its two directions.
  bool pushed(Binding direction) const;

  void forget_taps() { tapped_.reset(); }

  bool holds(const Bindings::Pair& pair) const;
  /// The controls as `settings` binds them, counting presses since `forget_taps` as held.
  sim::Input input(DeviceKind device, const Settings& settings) const;

 private:
  using Flags = std::bitset<SDL_NUM_SCANCODES + 3 * 32>;

  float amount(Binding binding, float dead_zone) const;

  Flags down_;
  Flags tapped_;
  std::array<float, SDL_CONTROLLER_AXIS_MAX> axes_{};
};

constexpr bool is_stick(Binding binding) {
  return is_axis(binding) && binding.code < SDL_CONTROLLER_AXIS_TRIGGERLEFT;
}

}  // namespace kirkwood::client
