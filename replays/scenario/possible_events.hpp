#pragma once

#include "replays/scenario/scenario.hpp"

namespace kirkwood::replays {

/// What the scenario lacks, if such events need something that it does not have. It knows nothing
/// of the game's rules, such as that iron never bursts, since those are what scenarios test.
std::optional<std::string> why_never(const ExpectedEvents& events, const Scenario& scenario);

}  // namespace kirkwood::replays
