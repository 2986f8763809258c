#pragma once

// Small things that the match and the viewer share or draw over the HUD. None allocates.

#include "client/app/presenter.hpp"
#include "client/frame.hpp"
#include "client/input/action.hpp"
#include "client/scene/pane.hpp"
#include "client/settings/settings.hpp"

namespace kirkwood::client {

/// The nearest taken seat after `from`, or before it for a `step` of -1, that is still in the game.
/// `kNoSeat` if there is none.
sim::SeatId next_seat(const protocol::Roster& roster, sim::SeatId from, int step);

/// The `wanted` seat if it is taken, or else the one that is `followed` now, or else any.
sim::SeatId seat_to_follow(const protocol::Roster& roster, sim::SeatId wanted,
                           sim::SeatId followed);

inline CameraMode other_camera(CameraMode mode) {
  return mode == CameraMode::Chase ? CameraMode::Cockpit : CameraMode::Chase;
}

inline CameraMode first_camera(const Settings& settings) {
  return settings.cockpit ? CameraMode::Cockpit : CameraMode::Chase;
}

/// In pixels.
float help_height(Rect window, std::span<const ViewerHelp> helps);
/// Each control's name over its key, spread along the bar; or for fingers, their buttons.
void draw_help(Presenter& presenter, Rect bar, std::span<const ViewerHelp> helps,
               DeviceKind device);

/// Those controls with their keys, at the right of a pane.
void draw_lessons(Canvas& canvas, Rect pane, Lessons lessons, DeviceKind device,
                  const Bindings& bindings);

}  // namespace kirkwood::client
