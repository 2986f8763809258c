#pragma once

// Collision avoidance by sampling. It lists the few bodies that could soonest touch the ship,
// scores some fifty velocities by their risk and their distance from the wanted one, and takes the
// best.

#include "protocol/autopilot/surroundings.hpp"

namespace kirkwood::autopilot {

struct SafeVelocity {
  sim::Vec3 velocity{};  ///< In world axes.
  bool urgent = false;   ///< A collision is near enough to be worth the boost.
};

/// The velocity nearest to `wanted` that keeps `self` clear of asteroids, craft and enemy fire
/// for the next two seconds, or else the least harmful. Never allocates.
SafeVelocity safe_velocity(const protocol::View& view, const protocol::ShipView& self,
                           const Surroundings& around, sim::Vec3 wanted);

}  // namespace kirkwood::autopilot
