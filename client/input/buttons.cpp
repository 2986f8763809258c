#include "client/input/buttons.hpp"

#include <algorithm>
#include <cmath>

namespace kirkwood::client {
namespace {

using Kind = Binding::Kind;

constexpr float kStickPress = 0.6F;
constexpr float kStickRelease = 0.4F;
constexpr float kTriggerPress = 0.3F;
constexpr float kTriggerRelease = 0.2F;
/// How much of a stick's turn is linear. The rest is cubic, which leaves room for fine aim.
constexpr float kLinearTurn = 0.35F;

/// Keys come first, then 32 buttons and 32 of each axis direction. Codes beyond those, and no
/// binding at all, get 0, which is no key's.
std::size_t flag_of(Binding binding) {
  if (binding.kind == Kind::Key) return binding.code < SDL_NUM_SCANCODES ? binding.code : 0;
  if (!binding || binding.code >= 32) return 0;
  const int bank = binding.kind == Kind::AxisPlus ? 1 : binding.kind == Kind::AxisMinus ? 2 : 0;
  return SDL_NUM_SCANCODES + 32 * bank + binding.code;
}

float sign_of(Binding direction) {
  return direction.kind == Kind::AxisPlus ? 1 : -1;
}

template <class T>
T quantised(float value, int full) {
  return static_cast<T>(std::lround(std::clamp(value, -1.0F, 1.0F) * static_cast<float>(full)));
}

}  // namespace

bool Buttons::set(Binding binding, bool down) {
  const std::size_t flag = flag_of(binding);
  if (flag == 0 || down_[flag] == down) return false;
  down_[flag] = down;
  if (down) tapped_[flag] = true;
  return true;
}

void Buttons::move_axis(std::size_t axis, std::int16_t position) {
  axes_[axis] = std::max(-1.0F, static_cast<float>(position) / SDL_JOYSTICK_AXIS_MAX);
}

bool Buttons::pushed(Binding direction) const {
  const float travel = axes_[direction.code] * sign_of(direction);
  const bool was = down_[flag_of(direction)];
  if (!is_stick(direction)) return travel > (was ? kTriggerRelease : kTriggerPress);
  return was ? travel > kStickRelease
             : travel > kStickPress && travel > std::abs(axes_[direction.code ^ 1]);
}

bool Buttons::holds(const Bindings::Pair& pair) const {
  return down_[flag_of(pair[0])] || down_[flag_of(pair[1])];
}

float Buttons::amount(Binding binding, float dead_zone) const {
  if (!is_axis(binding)) return down_[flag_of(binding)] || tapped_[flag_of(binding)] ? 1 : 0;
  const float travel = axes_[binding.code] * sign_of(binding);
  // The dead zone is round, so that a stick keeps its direction near an axis.
  const float reach = is_stick(binding) ? std::hypot(travel, axes_[binding.code ^ 1]) : travel;
  if (travel <= 0 || reach <= dead_zone) return 0;
  return travel / reach * (std::min(reach, 1.0F) - dead_zone) / (1 - dead_zone);
}

sim::Input Buttons::input(DeviceKind device, const Settings& settings) const {
  const DeviceSettings& own = settings.of(device);
  const auto level = [&](Control control) {
    const Bindings::Pair& pair = own.bindings[control];
    return std::max(amount(pair[0], settings.dead_zone), amount(pair[1], settings.dead_zone));
  };
  const auto thrust = [&](Control plus, Control minus) {
    return quantised<std::int8_t>(level(plus) - level(minus), sim::Input::kFullThrust);
  };
  const auto turn = [](float value) {
    return quantised<std::int16_t>(value, sim::Input::kFullTurn);
  };
  const auto button = [&](Control control, std::uint8_t bit) {
    const Bindings::Pair& pair = own.bindings[control];
    return holds(pair) || tapped_[flag_of(pair[0])] || tapped_[flag_of(pair[1])] ? bit : 0;
  };

  float pitch = level(Control::PitchUp) - level(Control::PitchDown);
  float yaw = level(Control::YawLeft) - level(Control::YawRight);
  if (device == DeviceKind::Pad) {
    const float reach_squared = std::min(1.0F, pitch * pitch + yaw * yaw);
    const float gain = own.sensitivity * (kLinearTurn + (1 - kLinearTurn) * reach_squared);
    pitch *= own.invert_pitch ? -gain : gain;
    yaw *= gain;
  }
  return {
      .thrust = {thrust(Control::Right, Control::Left), thrust(Control::Up, Control::Down),
                 thrust(Control::Back, Control::Forward)},
      .turn = {turn(pitch), turn(yaw), turn(level(Control::RollLeft) - level(Control::RollRight))},
      .buttons = static_cast<std::uint8_t>(button(Control::Fire, sim::Input::kFire) |
                                           button(Control::Missile, sim::Input::kMissile) |
                                           button(Control::Boost, sim::Input::kBoost))};
}

}  // namespace kirkwood::client
