// A boss is a hull that nothing harms, with weak points fixed to it. It turns, so the players must
// fly round it to reach them all. When they are gone the next phase opens new ones, and changes how
// it moves and attacks.
#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

constexpr std::size_t kBossSockets = 12;

/// Where on the hull a weak point can sit, as a unit vector in the hull's axes.
Vec3 socket_direction(std::size_t socket);

/// The level's present phase, its last once the boss is beaten, or defaults if it has none.
const BossPhase& boss_phase(const World& world);

/// Puts the boss in the middle of the world, with the weak points of its first phase.
void add_boss(World& world);

/// Moves the boss and works its attack, during play.
void steer_boss(const Context& context);

/// Once no weak point is left, begins the next phase, or destroys the boss after the last.
void advance_boss(const Context& context);

/// Brings the weak points to where the hull has them.
void place_weak_points(World& world);

}  // namespace kirkwood::sim
