#include "client/input/touch_controls.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

namespace kirkwood::client {
namespace {

using Role = TouchControls::Touch::Role;

/// The part of the width, from the left, in which a finger is the stick.
constexpr float kStickSide = 0.45F;
constexpr float kStickDeadZone = 0.15F;
constexpr float kRadPerPoint = 0.006F;

}  // namespace

Role TouchControls::role_at(Point at) const {
  const auto is_on = [&](const std::optional<Point>& button) {
    return button && glm::distance(*button, at) <= (kButtonRadius + 4) * places_.pixels_per_point;
  };
  if (is_on(places_.boost)) return Role::Boost;
  if (is_on(places_.missile)) return Role::Missile;
  return at.x < places_.area.x + kStickSide * places_.area.width ? Role::Stick : Role::Aim;
}

void TouchControls::move(Touch& touch, Point to) {
  const Point from = std::exchange(touch.at, to);
  if (touch.role != Role::Stick) {
    dragged_ += (to - from) / places_.pixels_per_point;
    return;
  }
  // The stick is pulled along, so that turning back answers at once.
  const float radius = kStickRadius * places_.pixels_per_point;
  const float reach = glm::distance(touch.origin, to);
  if (reach > radius) touch.origin = to + (touch.origin - to) * (radius / reach);
}

void TouchControls::handle(const Finger& finger) {
  if (finger.phase == Finger::Phase::Down) {
    const Role role = role_at(finger.at);
    if (held(role) != nullptr) return;
    touches_[static_cast<std::size_t>(role)] = {role, finger.id, finger.at, finger.at};
    if (role == Role::Boost) tapped_ |= sim::Input::kBoost;
    if (role == Role::Missile) tapped_ |= sim::Input::kMissile;
    return;
  }
  for (Touch& touch : touches_) {
    if (touch.role == Role::None || touch.id != finger.id) continue;
    move(touch, finger.at);
    if (finger.phase == Finger::Phase::Up) touch = {};
  }
}

void TouchControls::let_go() {
  touches_ = {};
  dragged_ = {};
  tapped_ = 0;
}

const TouchControls::Touch* TouchControls::held(Role role) const {
  const Touch& touch = touches_[static_cast<std::size_t>(role)];
  return touch.role == Role::None ? nullptr : &touch;
}

bool TouchControls::is_touched() const {
  return std::ranges::any_of(touches_, [](const Touch& touch) { return touch.role != Role::None; });
}

Steering TouchControls::take_steering(const DeviceSettings& settings) {
  Steering steering;
  sim::Input& input = steering.input;
  input.buttons = std::exchange(tapped_, 0);
  if (held(Role::Boost) != nullptr) input.buttons |= sim::Input::kBoost;
  if (held(Role::Missile) != nullptr) input.buttons |= sim::Input::kMissile;

  // Boosting needs no second thumb.
  Point push{0, input.holds(sim::Input::kBoost) ? -1 : 0};
  if (const Touch* stick = held(Role::Stick)) {
    const Point lean = (stick->at - stick->origin) / (kStickRadius * places_.pixels_per_point);
    if (const float reach = glm::length(lean); reach > kStickDeadZone)
      push = lean / reach * (std::min(reach, 1.0F) - kStickDeadZone) / (1 - kStickDeadZone);
  }
  input.thrust[0] = static_cast<std::int8_t>(std::lround(push.x * sim::Input::kFullThrust));
  input.thrust[2] = static_cast<std::int8_t>(std::lround(push.y * sim::Input::kFullThrust));

  const Point turn = std::exchange(dragged_, {}) * (-kRadPerPoint * settings.sensitivity);
  steering.aim_rad = {settings.invert_pitch ? -turn.y : turn.y, turn.x, 0};
  return steering;
}

}  // namespace kirkwood::client
