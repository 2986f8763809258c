#pragma once

// Where to point a gun so that its shot meets a moving body. Nothing here allocates.

#include <optional>

#include "protocol/view/view.hpp"

namespace kirkwood::autopilot {

/// A body as seen from a ship, in world axes. Shots inherit their ship's velocity, so only the
/// relative motion matters.
struct Motion {
  sim::Vec3 offset_m{};
  sim::Vec3 velocity_mps{};       ///< The body's, less the ship's.
  sim::Vec3 acceleration_mps2{};  ///< The body's alone: a shot no longer follows its ship.
  float accelerating_s = 0;       ///< After this long the body coasts.
};

Motion motion_of(const protocol::View& view, const sim::Flight& from, const protocol::Track& body);
/// Expects the drone to home on the nearest ship in view.
Motion motion_of(const protocol::View& view, const sim::Flight& from,
                 const protocol::DroneView& drone);
/// Expects the ship to keep up `acceleration_mps2` for a moment.
Motion motion_of(const protocol::View& view, const sim::Flight& from,
                 const protocol::ShipView& ship, sim::Vec3 acceleration_mps2 = {});

struct Lead {
  sim::Vec3 aim{};     ///< A unit vector in world axes.
  float flight_s = 0;  ///< Until the shot reaches the body's centre; it may expire before.
};

/// The earliest meeting with a shot fired now; none if the body outruns the shot.
std::optional<Lead> lead(const Motion& body, float shot_speed_mps);

}  // namespace kirkwood::autopilot
