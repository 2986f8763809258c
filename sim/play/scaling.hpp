// How a campaign's level grows with its players and its difficulty. One number, the scale,
// multiplies quotas and the sizes of waves, and divides the damage that a boss takes.
#pragma once

#include "sim/state/world.hpp"

namespace kirkwood::sim {

/// For the players who are in the level now. It is 1 outside a campaign, and in a level of
/// format 1.
float level_scale(const World& world);

/// `count` times that, rounded, but never from something to nothing.
Count scaled(const World& world, Count count);

/// What the difficulty multiplies damage to ships and the station by.
float damage_factor(const World& world);

/// Counts the players who are present and have a ship left. If that has changed, what remains of
/// the quota changes in proportion, and what has been done stays.
void rescale_for_players(World& world);

}  // namespace kirkwood::sim
