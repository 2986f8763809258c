#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Lists the first thing that each shot meets in this tick. Ships and missiles are targets only for
/// their rivals. The list is sorted by target, then shooter.
void find_hits(const Context& context);

/// Applies all the hits, then destroys what they finished. Every player who hit a target in the
/// tick of its destruction gets its full score.
void apply_hits(const Context& context);

}  // namespace kirkwood::sim
