#pragma once

#include <optional>

#include "sim/state/world.hpp"

namespace kirkwood::sim {

/// Checks all that a step relies on and keeps true: each value in its column's range (so no NaN),
/// dead slots blank, orientations of unit length, bodies within the level's bounds, and the columns
/// and pools of features that the rules lack untouched.
std::optional<Error> check_invariants(const World& world);

}  // namespace kirkwood::sim
