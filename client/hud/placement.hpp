#pragma once

// Where the HUD's parts go, in pixels.

#include "client/draw/canvas.hpp"

namespace kirkwood::client {

/// The pixels in one unit of the HUD's layout. It shrinks more slowly than `area`, so that a small
/// pane stays readable. An area has at least 640 by 360 units, or 390 by 560 if it is upright.
float hud_unit(Rect area);

/// Where an arrow with this unit `bearing` sits: on an ellipse that clears the corners' gauges.
Point arrow_place(Rect area, Point bearing);

/// On a radar of radius 1, seen from behind and above the ship, with +y down.
struct RadarPlot {
  Point foot;  ///< In the plane of the wings.
  Point head;  ///< Above or below that.
};
inline constexpr float kRadarTilt = 0.5F;
/// What is near is magnified, up to twice; what is beyond `range_m` is put on the rim.
RadarPlot radar_plot(sim::Quat orientation, sim::Vec3 offset_m, float range_m);

}  // namespace kirkwood::client
