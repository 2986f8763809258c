#pragma once

// A scenario's [[asteroids]] and [[enemies]].

#include "replays/scenario/scenario.hpp"
#include "replays/scenario/section.hpp"

namespace kirkwood::replays {

/// Reads them into `scenario`, whose rules are valid, and makes room for them in its first level.
void read_placed_bodies(const Section& root, Scenario& scenario);

/// The first level, as if it brought by itself whatever is placed in it. Only for asking what a
/// match can hold.
sim::Level level_as_placed(const Scenario& scenario);

}  // namespace kirkwood::replays
