#pragma once

#include "replays/scenario/scenario.hpp"

namespace kirkwood::replays {

/// What the scenario lacks, if that kind of event needs something that it does not have.
std::optional<std::string> why_never(sim::EventKind kind, const Scenario& scenario);

}  // namespace kirkwood::replays
