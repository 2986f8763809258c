#pragma once

// How a ship moves and fires. The server's step and a client's prediction call the same functions.

#include "sim/base/function_ref.hpp"
#include "sim/input.hpp"
#include "sim/math/space.hpp"
#include "sim/rules/tuning.hpp"

namespace kirkwood::sim {

/// All that a ship's next move depends on, besides its input.
struct Flight {
  Position position{};
  Vec3 velocity{};
  Vec3 spin{};  ///< In the ship's own axes.
  Quat orientation = kUnrotated;
  float boost = 0;  ///< The tank, from 0 to 1.
};

/// The first half of a tick: the input changes velocity, spin and boost.
void steer(Flight& flight, const Input& input, const Tuning& tuning);

/// The second half, after any collision: they change position and orientation.
void coast(Flight& flight, const Space& space);

struct Gun {
  std::uint16_t reload_ticks = 0;
  std::uint16_t rapid_ticks = 0;
  std::uint16_t spread_ticks = 0;
};

/// One tick of a gun, between `steer` and `coast`. Calls `launch` with the velocity of each shot;
/// shots start at the ship's centre.
void work_gun(Gun& gun, bool trigger, const Flight& flight, const Tuning& tuning,
              FunctionRef<void(Vec3)> launch);

/// A drone's velocity after one tick of homing on a ship at `offset` from it.
inline Vec3 homing_velocity(Vec3 velocity, Vec3 offset, const Tuning& tuning) {
  return approach(velocity, direction(offset) * tuning.drone_speed_mps,
                  tuning.drone_thrust_mps2 * kTickSeconds);
}

}  // namespace kirkwood::sim
