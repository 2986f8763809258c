#include "client/app/screens/free_camera.hpp"

#include <algorithm>
#include <utility>

#include "client/app/screens/touch_overlay.hpp"

namespace kirkwood::client {
namespace {

template <class T>
sim::Vec3 fraction_of(const std::array<T, 3>& axes, float full) {
  return sim::Vec3(axes[0], axes[1], axes[2]) / full;
}

}  // namespace

bool FreeCamera::take_controls(Devices& devices, bool captured) {
  const Steering steering = devices.take_free_steering();
  steering_ = {steering.input, captured ? steering_.aim_rad + steering.aim_rad : sim::Vec3(0)};
  return steering_.input.thrust != sim::Input{}.thrust ||
         steering_.input.turn != sim::Input{}.turn || steering_.aim_rad != sim::Vec3(0);
}

void FreeCamera::draw_controls(Devices& devices, Canvas& canvas, Rect area) {
  TouchControls& controls = devices.touch_controls();
  controls.lay_out(touch_places(area, false, false));
  if (devices.last_device() == DeviceKind::Touch)
    draw_touch_controls(canvas, controls, Lessons().set());
}

Pane FreeCamera::fly(CameraRig& rig, const Frame& frame, float seconds, Rect area) {
  const sim::Input& input = steering_.input;
  // The mouse gives an angle, and the camera takes a share of its fastest turn.
  const sim::Vec3 aim = std::exchange(steering_.aim_rad, sim::Vec3(0));
  return rig.fly(frame, seconds, area, fraction_of(input.thrust, sim::Input::kFullThrust),
                 fraction_of(input.turn, sim::Input::kFullTurn) +
                     aim / (CameraRig::kFreeTurnRadps * std::max(seconds, 0.001F)),
                 input.holds(sim::Input::kBoost));
}

}  // namespace kirkwood::client
