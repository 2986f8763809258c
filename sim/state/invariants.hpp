#pragma once

#include <optional>

#include "sim/state/world.hpp"

namespace kirkwood::sim {

/// Checks all that a step relies on and keeps true: each value in its column's range (so no NaN),
/// dead slots blank, orientations of unit length, and bodies within the level's bounds.
std::optional<Error> check_invariants(const World& world);

}  // namespace kirkwood::sim
