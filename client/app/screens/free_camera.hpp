#pragma once

#include "client/draw/canvas.hpp"
#include "client/input/devices.hpp"
#include "client/scene/camera_rig.hpp"

namespace kirkwood::client {

/// The controls of a camera that flies by itself, for a spectator or in a replay.
class FreeCamera {
 public:
  /// On every turn of the loop. The mouse counts only while it is `captured`. Returns whether
  /// anything is being steered.
  bool take_controls(Devices& devices, bool captured);
  /// Those for fingers, if they are in use.
  static void draw_controls(Devices& devices, Canvas& canvas, Rect area);
  /// For each frame that it is used in.
  Pane fly(CameraRig& rig, const Frame& frame, float seconds, Rect area);

 private:
  Steering steering_;  ///< Its mouse motion adds up until it is drawn.
};

}  // namespace kirkwood::client
