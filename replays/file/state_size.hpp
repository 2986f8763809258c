#pragma once

// How large a match's state can get, worked out without making its pool of asteroids. That is the
// only pool that rules can make large, so a small file can claim hundreds of megabytes with it.

#include <cstddef>

#include "sim/rules/rules.hpp"

namespace kirkwood::replays {

/// The same rules with `slots` slots for asteroids, and no level that starts with more. A match
/// plays as under the originals unless its level was cut down or the pool fills.
sim::Rules with_asteroid_slots(sim::Rules rules, sim::Count slots);

/// What one asteroid slot adds to a state's canonical encoding.
std::size_t asteroid_slot_bytes(sim::RulesVersion version);

/// What `sim::max_state_bytes` gives for a world of these rules.
std::size_t max_state_bytes_under(const sim::Rules& rules);

}  // namespace kirkwood::replays
