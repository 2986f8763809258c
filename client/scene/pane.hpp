#pragma once

#include "client/draw/rect.hpp"
#include "protocol/view/view.hpp"
#include "sim/math/space.hpp"

namespace kirkwood::client {

struct Camera {
  sim::Position position{};
  sim::Quat orientation = sim::kUnrotated;  ///< It looks along its -z, with +y up.
  sim::Vec3 velocity{};
  float tan_half_fov_y = 0.7F;
};

enum class CameraMode : std::uint8_t { Chase, Cockpit, Free };

/// One player's part of the window.
struct Pane {
  Rect area;
  Camera camera;
  CameraMode mode = CameraMode::Chase;
  sim::SeatId seat = sim::kNoSeat;  ///< Whose ship it follows; none for a free camera.
};

/// The shortest turn that takes one unit vector to another.
sim::Quat turn_between(sim::Vec3 from, sim::Vec3 to);

/// A seat's colour, as red, green and blue from 0 to 1.
sim::Vec3 seat_colour(sim::SeatId seat);
sim::Vec3 team_colour(sim::Team team);
/// In a match: its team's, if it has one.
sim::Vec3 seat_colour(const protocol::View& view, sim::SeatId seat);

}  // namespace kirkwood::client
