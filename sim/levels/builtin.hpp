#pragma once

#include <span>

#include "sim/rules/rules.hpp"

namespace kirkwood::sim {

/// The campaign in order, numbered from 1. The first call parses the embedded files, and so
/// allocates. Safe from any thread.
std::span<const Level> builtin_levels();

}  // namespace kirkwood::sim
