#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Applies commands in order. In versus everyone joins with no score, whatever they had saved.
void apply_commands(const Context& context, std::span<const Command> commands);

/// Adds to a score, which stops at its largest value.
void award(World& world, Slot seat, std::uint64_t points);

}  // namespace kirkwood::sim
