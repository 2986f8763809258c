#pragma once

#include "sim/input.hpp"
#include "sim/math/vector.hpp"

namespace kirkwood::client {

/// What a player asks of a ship or of the free camera.
struct Steering {
  sim::Input input;  ///< Keys, buttons and sticks.
  /// How far the mouse or a finger has moved since the last call, as the angles to turn by: pitch
  /// up, yaw left, roll left.
  sim::Vec3 aim_rad{};
};

}  // namespace kirkwood::client
