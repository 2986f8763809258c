#pragma once

#include "replays/analysis/chains.hpp"
#include "replays/cli/search.hpp"

namespace kirkwood::replays {

/// Sorts what was found into matches. Adds the files that cannot be read to `found.missed`, and
/// returns the exit code for all that was missed.
int find_matches(Search& found, std::vector<Chain>& chains);

}  // namespace kirkwood::replays
