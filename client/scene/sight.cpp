#include "client/scene/sight.hpp"

#include <numbers>

namespace kirkwood::client {

float horizon_m(const sim::Tuning& tuning) {
  // The margin covers the time that news of a body takes to arrive.
  const float range_m = 0.98F * tuning.world_view_range_m;
  float volume = 1;
  for (int axis = 0; axis < 3; ++axis) volume *= std::min(tuning.world_size_m[axis], 2 * range_m);
  return std::min(range_m, 2 * std::cbrt(volume));
}

Sight::Sight(const protocol::View& view, const Pane& pane, float fraction)
    : view_(&view),
      pane_(&pane),
      fraction_(fraction),
      horizon_m_(horizon_m(view.tuning)),
      right_(sim::rotate(pane.camera.orientation, sim::kRight)),
      up_(sim::rotate(pane.camera.orientation, sim::kUp)),
      forward_(sim::rotate(pane.camera.orientation, sim::kForward)),
      tan_y_(pane.camera.tan_half_fov_y),
      tan_x_(tan_y_ * pane.area.width / pane.area.height),
      secant_y_(std::hypot(1.0F, tan_y_)),
      secant_x_(std::hypot(1.0F, tan_x_)),
      focal_pixels_(pane.area.height / (2 * tan_y_)) {}

float Sight::phase(float turns_per_s) const {
  const double seconds = (static_cast<double>(view_->tick) + fraction_) / sim::kTicksPerSecond;
  return static_cast<float>(std::fmod(seconds * turns_per_s, 1.0) * 2 * std::numbers::pi);
}

}  // namespace kirkwood::client
