#pragma once

#include <algorithm>
#include <cmath>

#include "client/scene/pane.hpp"
#include "protocol/view/view.hpp"

namespace kirkwood::client {

/// Where things have faded to nothing: just inside the view range, or less in a world so small
/// that a body would be seen in more than about 35 places.
float horizon_m(const sim::Tuning& tuning);

/// One of the places where a body is seen.
struct Sighting {
  sim::Vec3 offset_m{};  ///< From the camera, in world axes.
  float distance_m = 0;
  float opacity = 0;
  float radius_pixels = 0;
};

/// What one pane sees at one moment. A shot flies further than half of most worlds, so the seam
/// hides nothing: a body is seen in every copy of the world that lies within the horizon.
class Sight {
 public:
  /// `view` and `pane` must outlive it.
  Sight(const protocol::View& view, const Pane& pane, float fraction);

  const protocol::View& view() const { return *view_; }
  const Pane& pane() const { return *pane_; }
  float fraction() const { return fraction_; }
  /// How far a thing that turns at `turns_per_s` has come, in radians below a full turn.
  float phase(float turns_per_s) const;

  /// To the nearest image of a body that is at `position` at the view's tick.
  sim::Vec3 offset(sim::Position position, sim::Vec3 velocity = {}) const {
    return view_->space.offset(pane_->camera.position, position) +
           velocity * (fraction_ * sim::kTickSeconds);
  }

  bool in_frustum(sim::Vec3 offset_m, float radius_m) const {
    const float depth_m = sim::dot(offset_m, forward_);
    return std::abs(sim::dot(offset_m, right_)) <= depth_m * tan_x_ + radius_m * secant_x_ &&
           std::abs(sim::dot(offset_m, up_)) <= depth_m * tan_y_ + radius_m * secant_y_;
  }

  /// Calls `see` with each image of a sphere that is in the frustum and within the horizon.
  template <class See>
  void for_each_image(sim::Vec3 nearest_m, float radius_m, See see) const {
    if (sim::length_squared(nearest_m) >= horizon_m_ * horizon_m_) return;
    const sim::Vec3 side = view_->space.size_m;
    sim::Vec3 first = nearest_m;
    for (int axis = 0; axis < 3; ++axis) {
      while (first[axis] - side[axis] > -horizon_m_) first[axis] -= side[axis];
    }
    for (sim::Vec3 at = first; at.x < horizon_m_; at.x += side.x) {
      for (at.y = first.y; at.y < horizon_m_; at.y += side.y) {
        for (at.z = first.z; at.z < horizon_m_; at.z += side.z) {
          if (!in_frustum(at, radius_m)) continue;
          const float distance_m = sim::length(at);
          if (distance_m >= horizon_m_) continue;
          see(Sighting{at, distance_m, opacity(distance_m),
                       radius_m * focal_pixels_ / std::max(distance_m, radius_m)});
        }
      }
    }
  }

 private:
  float opacity(float distance_m) const {
    constexpr float kFadingShare = 0.22F;
    const float left = std::min((1 - distance_m / horizon_m_) / kFadingShare, 1.0F);
    return left * left * (3 - 2 * left);
  }

  const protocol::View* view_;
  const Pane* pane_;
  float fraction_;
  float horizon_m_;
  sim::Vec3 right_, up_, forward_;
  float tan_y_, tan_x_, secant_y_, secant_x_;
  float focal_pixels_;
};

}  // namespace kirkwood::client
