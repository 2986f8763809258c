#pragma once

#include <span>

#include "sim/rules/rules.hpp"

namespace kirkwood::sim {

/// The number of the level that versus plays unless told otherwise: small enough for rivals to
/// find each other, with iron to hide behind.
constexpr Count kDefaultArena = 5;

/// The campaign in order, numbered from 1. The first call parses the embedded files, and so
/// allocates. Safe from any thread.
std::span<const Level> builtin_levels();

}  // namespace kirkwood::sim
