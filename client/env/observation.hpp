#pragma once

// What a bot is shown. Both functions run the same code, so a policy meets the same numbers offline
// and on a server. Neither allocates.

#include "client/env/kirkwood/env.h"
#include "protocol/view/view.hpp"
#include "sim/simulation.hpp"

namespace kirkwood::env {

/// `sight_m` is the level's `protocol::sight_range_m`.
void observe(sim::Simulation& simulation, float sight_m, sim::SeatId seat,
             KirkwoodObservation& out);

void observe(const protocol::View& view, const protocol::Roster& roster, sim::SeatId seat,
             KirkwoodObservation& out);

}  // namespace kirkwood::env
