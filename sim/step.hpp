#pragma once

// One tick of the game. The server, local play and the replay verifier all call this same function,
// which is why a recording of its inputs is enough to get a match back. step.cpp lists the stages
// of a tick in order, and sim/play/ holds them.

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Lays out the first level of a new world, which is then at tick 0.
void start_match(const Context& context);

/// Advances the world by one tick and replaces the buffers' events. The result depends only on
/// the world and `input`. Does not allocate.
void step(const Context& context, const TickInput& input);

}  // namespace kirkwood::sim
