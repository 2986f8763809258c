#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

void apply_commands(const Context& context, std::span<const Command> commands);

/// Adds to a score, which stops at its largest value.
void award(World& world, Slot seat, std::uint64_t points);

}  // namespace kirkwood::sim
