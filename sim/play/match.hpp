#pragma once

// A match is a state machine over `Phase`, with one clock that counts down the present phase. The
// mode's goal decides when play ends, and each new level or round lays the world out afresh.

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Clears the world and lays out one of the rules' levels. Every seat waits for a new ship.
void begin_level(const Context& context, std::uint8_t level);

/// Whether anyone is present. Bots keep the clock going only in a match without people.
bool clock_runs(const Ships& ships);

/// Runs the match's clock, and moves between phases: any warm-up, then countdown, play, results,
/// and the next level or round. `field` is always in play.
void advance_match(const Context& context);

/// The index of the level that follows this phase: the chosen one, else the next in a campaign that
/// goes on or in a rotation, else the first.
std::uint8_t next_level(const World& world);

/// The time to beat for a medal.
std::uint32_t par_ticks(const Level& level);

/// If the match is warming up, the first level begins in a moment.
void end_warm_up(World& world);

/// Whether the next step may lay out a level, which takes as long as hundreds of other steps.
bool next_step_may_begin_level(const World& world);

}  // namespace kirkwood::sim
