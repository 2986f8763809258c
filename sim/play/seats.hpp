#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Applies commands in order. In versus everyone joins with no score, whatever they had saved.
void apply_commands(const Context& context, std::span<const Command> commands);

/// Moves bots from the larger team to the smaller, until they differ by one at most. People stay in
/// the team that they have.
void balance_teams(World& world);

}  // namespace kirkwood::sim
