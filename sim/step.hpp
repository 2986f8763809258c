#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Lays out the first level of a new world, which is then at tick 0.
void start_match(const Context& context);

/// Advances the world by one tick and replaces the buffers' events. The result depends only on
/// the world and `input`. Does not allocate.
void step(const Context& context, const TickInput& input);

}  // namespace kirkwood::sim
