#pragma once

#include "replays/scenario/scenario.hpp"
#include "replays/scenario/section.hpp"

namespace kirkwood::replays {

/// `from` and `to`, which by default span the whole scenario.
Range<sim::Tick> read_ticks(const Section& section, sim::Tick last_tick);

/// The `[[expect]]` sections, for a scenario whose other parts have been read.
std::vector<Expectation> read_expectations(const Section& root, const Scenario& scenario);

}  // namespace kirkwood::replays
