#include "client/game/controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kirkwood::client {
namespace {

using sim::Input;

/// Of the turn that is owed, per tick. Less than all, to even out frames that come unevenly.
constexpr float kTurnShare = 0.6F;

/// `newer`, with whatever it leaves at rest taken from `older`. Assist is a switch, not a press.
Input overlay(const Input& older, Input newer) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (newer.thrust[axis] == 0) newer.thrust[axis] = older.thrust[axis];
    if (newer.turn[axis] == 0) newer.turn[axis] = older.turn[axis];
  }
  newer.buttons |= older.buttons & ~Input::kAssistOff;
  return newer;
}

}  // namespace

void SeatControls::deliver(const Input& held, sim::Vec3 turn_rad, protocol::Time now) {
  const std::lock_guard lock(mutex_);
  delivered_ = now;
  held_ = held;
  pressed_ = overlay(pressed_, held);
  if (std::isfinite(sim::length(turn_rad))) owed_rad_ += turn_rad;
}

void SeatControls::release() {
  const std::lock_guard lock(mutex_);
  let_go();
}

void SeatControls::let_go() {
  held_ = {.buttons = static_cast<std::uint8_t>(held_.buttons & Input::kAssistOff)};
  pressed_ = {};
  owed_rad_ = mouse_spin_radps_ = {};
}

Input SeatControls::take(const sim::Tuning& tuning, protocol::Time now) {
  const std::lock_guard lock(mutex_);
  if (now - delivered_ > kPatience) {
    let_go();
    return {};
  }
  Input input = overlay(std::exchange(pressed_, {}), held_);
  add_mouse_turn(input, tuning);
  return input;
}

// Asks only for changes of spin that the ship can make, and brakes in time. The ship then turns
// by just the angle that is owed, however brief the flick.
void SeatControls::add_mouse_turn(Input& input, const sim::Tuning& tuning) {
  owed_rad_ = sim::limit_length(owed_rad_, tuning.ship_turn_radps * kMaxBacklogS);
  const float twist_radps = tuning.ship_turn_radps2 * sim::kTickSeconds;
  const float stoppable_radps = std::sqrt(twist_radps * twist_radps / 4 +
                                          2 * tuning.ship_turn_radps2 * sim::length(owed_rad_)) -
                                twist_radps / 2;
  const sim::Vec3 wanted =
      sim::limit_length(owed_rad_ * (kTurnShare / sim::kTickSeconds),
                        std::clamp(stoppable_radps, 0.0F, tuning.ship_turn_radps));
  mouse_spin_radps_ = sim::approach(mouse_spin_radps_, wanted, twist_radps);
  owed_rad_ -= mouse_spin_radps_ * sim::kTickSeconds;
  for (int axis = 0; axis < 3; ++axis) {
    const long added =
        std::lround(mouse_spin_radps_[axis] / tuning.ship_turn_radps * Input::kFullTurn);
    input.turn[axis] = static_cast<std::int16_t>(
        std::clamp<long>(input.turn[axis] + added, -Input::kFullTurn, Input::kFullTurn));
  }
}

}  // namespace kirkwood::client
