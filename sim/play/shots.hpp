#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Sweeps each shot along its path through this tick, and lists the first thing that it meets:
/// on a tie, asteroids before ships before drones, then the lowest slot. Ships are targets only
/// for rivals in versus. The list is sorted by target, then shooter.
void find_hits(const Context& context);

/// Applies all the hits, then destroys what they finished. Every player who hit a target in the
/// tick of its destruction gets its full score.
void apply_hits(const Context& context);

}  // namespace kirkwood::sim
