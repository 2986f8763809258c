#pragma once

// Turns intentions into stick positions, with flight assist on.

#include "protocol/autopilot/dodging.hpp"

namespace kirkwood::autopilot {

/// Sets the thrust and the boost button that bring the ship to the `safe` velocity.
void hold_velocity(sim::Input& input, const sim::Flight& flight, const SafeVelocity& safe,
                   const sim::Tuning& tuning);

/// Sets the turn that brings the nose onto the unit vector `aim` soonest without overshooting,
/// and keeps it there while `aim` swings at `swing_radps`. Both are in world axes.
void turn_towards(sim::Input& input, const sim::Flight& flight, sim::Vec3 aim,
                  sim::Vec3 swing_radps, const sim::Tuning& tuning);

}  // namespace kirkwood::autopilot
