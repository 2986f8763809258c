#pragma once

#include <glm/vec2.hpp>

#include "client/frame.hpp"
#include "client/scene/pane.hpp"

namespace kirkwood::client {

/// Where a ship is drawn: `fraction` of a tick after the view's tick, with its smoothing.
struct Pose {
  sim::Position position{};
  sim::Quat orientation = sim::kUnrotated;
  sim::Vec3 velocity{};
};
Pose drawn_pose(const protocol::View& view, const protocol::ShipView& ship, float fraction);

/// From the camera to the nearest image of where a body is drawn, in metres and world axes.
/// `position` is the body's at the view's tick.
sim::Vec3 drawn_offset(const protocol::View& view, const Camera& camera, sim::Position position,
                       sim::Vec3 velocity, float fraction);

struct Projection {
  glm::vec2 pixel{};           ///< In the window. Meaningless unless `in_front`.
  glm::vec2 bearing{};         ///< A unit vector from the pane's middle towards it, +y down.
  float pixels_per_metre = 0;  ///< At its depth; 0 unless `in_front`.
  bool in_front = false;
  bool on_screen = false;  ///< Inside the pane's area.
};
/// Where a point appears that is `offset_m` from the pane's camera, in world axes.
Projection project(const Pane& pane, sim::Vec3 offset_m);

/// The camera of one pane, from frame to frame. It never allocates.
class CameraRig {
 public:
  /// How fast `fly` turns at a full `turn`.
  static constexpr float kFreeTurnRadps = 2.4F;

  /// Follows a seat's ship in `Chase` or `Cockpit` mode; `seconds` is the time since the last
  /// call. While that ship isn't flying the camera coasts to rest, and the pane keeps its seat.
  /// It cuts to a new ship, seat or epoch.
  Pane follow(const Frame& frame, float fraction, float seconds, const Rect& area, sim::SeatId seat,
              CameraMode mode);

  /// Flies freely from wherever the camera is. `thrust` and `turn` are in the camera's own axes,
  /// like a ship's input, each from -1 to 1.
  Pane fly(const Frame& frame, float seconds, const Rect& area, sim::Vec3 thrust, sim::Vec3 turn,
           bool boost = false);

 private:
  Camera camera_;
  sim::Quat boom_ = sim::kUnrotated;  ///< The ship's orientation, a moment late.
  sim::Vec3 late_velocity_{};         ///< And its velocity.
  sim::SeatId followed_ = sim::kNoSeat;
  std::uint32_t epoch_ = 0;
};

}  // namespace kirkwood::client
