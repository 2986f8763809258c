// The five objectives of a campaign: what each puts in the world, how far it has come, and when it
// is lost. match.cpp reads both to end the level.
#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// In bursts, targets, waves or the boss's phases. The objective is met once `done` reaches `goal`.
struct Progress {
  Count done = 0;
  Count goal = 0;
};

Progress progress_of(const World& world);

/// The longest that the level can last.
std::uint32_t objective_time_limit_ticks(const Level& level);

/// Whether the station has been destroyed.
bool objective_lost(const World& world);

/// Adds the station or the boss to a level that is being laid out, before its asteroids.
void set_up_objective(World& world);

/// Makes a level that has just been laid out begin after that many of its waves or phases.
void skip_stages(World& world, Count stages);

/// Places a hunt's targets, sends the waves and ends them, and moves the boss through its phases.
void run_objective(const Context& context);

}  // namespace kirkwood::sim
