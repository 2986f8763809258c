#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Clears the world and lays out one of the rules' levels. Every seat waits for a new ship.
void begin_level(const Context& context, std::uint8_t level);

/// Runs the match's clock, which stands still while nobody is present, and moves between phases:
/// countdown, play, results, then the next level or round. `field` is always in play.
void advance_match(const Context& context);

/// Whether the next step may lay out a level, which takes as long as hundreds of other steps.
bool next_step_may_begin_level(const World& world);

}  // namespace kirkwood::sim
