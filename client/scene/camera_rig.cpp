#include "client/scene/camera_rig.hpp"

#include <cmath>

#include "client/draw/appearance.hpp"
#include "client/scene/layout.hpp"

namespace kirkwood::client {
namespace {

using sim::Quat;
using sim::Vec3;

// The chase camera's place, in ship radii.
constexpr float kBoomUp = 1.85F;
constexpr float kBoomBack = 4.9F;
constexpr float kMaxSway = 0.6F;

constexpr float kBoomLagSeconds = 0.055F;
constexpr float kSwayLagSeconds = 0.3F;
constexpr float kSwaySeconds = 0.09F;
constexpr float kCoastSeconds = 0.15F;

constexpr float kFreeSpeedMps = 40;
constexpr float kFreeBoostSpeedMps = 120;

/// The share of a gap that closes in `seconds`, the same at any frame rate.
float closing(float seconds, float lag_seconds) {
  return 1 - std::exp(-seconds / lag_seconds);
}

Quat blend(Quat from, Quat to, float share) {
  const bool opposed = sim::length_squared(from + to) < 2;
  return sim::normalized(from * (1 - share) + to * (opposed ? -share : share));
}

/// `turn` is in the body's own axes, in radians.
Quat turned(Quat orientation, Vec3 turn) {
  const Vec3 half = turn * 0.5F;
  return sim::normalized(orientation * Quat(1, half.x, half.y, half.z));
}

}  // namespace

Pose drawn_pose(const protocol::View& view, const protocol::ShipView& ship, float fraction) {
  const sim::Flight& flight = ship.flight;
  const float seconds = fraction * sim::kTickSeconds;
  return {view.space.moved(flight.position, flight.velocity * seconds + ship.smoothing_m),
          ship.smoothing_turn * turned(flight.orientation, flight.spin * seconds), flight.velocity};
}

Vec3 drawn_offset(const protocol::View& view, const Camera& camera, sim::Position position,
                  Vec3 velocity, float fraction) {
  return view.space.offset(camera.position, position) + velocity * (fraction * sim::kTickSeconds);
}

Projection project(const Pane& pane, Vec3 offset_m) {
  constexpr float kLeastDepthM = 0.01F;
  const Vec3 seen = sim::unrotate(pane.camera.orientation, offset_m);
  const glm::vec2 across{seen.x, -seen.y};
  const glm::vec2 half{pane.area.width / 2, pane.area.height / 2};
  const float aside_m = std::hypot(across.x, across.y);
  Projection result{.bearing = aside_m > 1e-6F ? across / aside_m : glm::vec2(0, 1),
                    .in_front = -seen.z > kLeastDepthM};
  if (!result.in_front) return result;
  result.pixels_per_metre = half.y / (pane.camera.tan_half_fov_y * -seen.z);
  const glm::vec2 from_middle = across * result.pixels_per_metre;
  result.pixel = glm::vec2(pane.area.x, pane.area.y) + half + from_middle;
  result.on_screen = std::abs(from_middle.x) <= half.x && std::abs(from_middle.y) <= half.y;
  return result;
}

Pane CameraRig::follow(const Frame& frame, float fraction, float seconds, const Rect& area,
                       sim::SeatId seat, CameraMode mode) {
  const protocol::View& view = frame.view;
  camera_.tan_half_fov_y = tan_half_fov_y(area);
  const protocol::ShipView* ship = view.ship(seat);
  if (ship == nullptr) {
    followed_ = sim::kNoSeat;
    camera_.velocity *= 1 - closing(seconds, kCoastSeconds);
    camera_.position = view.space.moved(camera_.position, camera_.velocity * seconds);
    return {area, camera_, mode, seat};
  }

  const Pose pose = drawn_pose(view, *ship, fraction);
  const bool cut = followed_ != seat || epoch_ != frame.epoch;
  followed_ = seat;
  epoch_ = frame.epoch;
  boom_ = blend(boom_, pose.orientation, cut ? 1 : closing(seconds, kBoomLagSeconds));
  late_velocity_ +=
      (pose.velocity - late_velocity_) * (cut ? 1 : closing(seconds, kSwayLagSeconds));
  camera_.velocity = pose.velocity;
  if (mode == CameraMode::Cockpit) {
    camera_.position = pose.position;
    camera_.orientation = pose.orientation;
  } else {
    // A narrower view stands further back, so that the ship keeps its place in the pane.
    const float radius_m = view.tuning.ship_radius_m;
    const Vec3 arm{0, kBoomUp, kBoomBack * std::max(kTanHalfFovY / camera_.tan_half_fov_y, 1.0F)};
    const Vec3 sway_m = sim::limit_length((late_velocity_ - pose.velocity) * kSwaySeconds,
                                          appearance().calm ? 0 : kMaxSway * radius_m);
    camera_.position = view.space.moved(pose.position, sim::rotate(boom_, arm * radius_m) + sway_m);
    camera_.orientation = boom_;
  }
  return {area, camera_, mode, seat};
}

Pane CameraRig::fly(const Frame& frame, float seconds, const Rect& area, Vec3 thrust, Vec3 turn,
                    bool boost) {
  followed_ = sim::kNoSeat;
  camera_.tan_half_fov_y = tan_half_fov_y(area);
  camera_.orientation = turned(camera_.orientation, turn * (kFreeTurnRadps * seconds));
  const Vec3 wanted = sim::rotate(camera_.orientation, sim::limit_length(thrust, 1)) *
                      (boost ? kFreeBoostSpeedMps : kFreeSpeedMps);
  camera_.velocity += (wanted - camera_.velocity) * closing(seconds, kCoastSeconds);
  camera_.position = frame.view.space.moved(camera_.position, camera_.velocity * seconds);
  return {area, camera_, CameraMode::Free, sim::kNoSeat};
}

}  // namespace kirkwood::client
