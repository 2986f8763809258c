#pragma once

// Small things that the match and the viewer share or draw over the HUD. None allocates.

#include "client/draw/canvas.hpp"
#include "client/frame.hpp"
#include "client/input/action.hpp"
#include "client/scene/pane.hpp"
#include "client/settings/settings.hpp"

namespace kirkwood::client {

/// The nearest taken seat after `from`, or before it for a `step` of -1, that is still in the game.
/// `kNoSeat` if there is none.
sim::SeatId next_seat(const protocol::Roster& roster, sim::SeatId from, int step);

inline CameraMode other_camera(CameraMode mode) {
  return mode == CameraMode::Chase ? CameraMode::Cockpit : CameraMode::Chase;
}

inline CameraMode first_camera(const Settings& settings) {
  return settings.cockpit ? CameraMode::Cockpit : CameraMode::Chase;
}

/// In the theme's units.
constexpr float kHelpHeight = 40;
/// Each control's name over its key, spread along the bar.
void draw_help(Canvas& canvas, Rect bar, std::span<const ViewerHelp> helps, DeviceKind device);

/// A device's flight controls as they are bound, at the left of a pane.
void draw_controls(Canvas& canvas, Rect pane, const Settings& settings, DeviceKind device,
                   float opacity);

}  // namespace kirkwood::client
