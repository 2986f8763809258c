#pragma once

// What `dump --tick` writes to stdout: one whole state, as JSON or in the canonical encoding.

#include "sim/state/world.hpp"

namespace kirkwood::replays {

/// One entity to a line, so that it needs little memory and suits grep and diff.
void print_state_as_json(const sim::World& world);
void print_encoded_state(const sim::World& world);

}  // namespace kirkwood::replays
