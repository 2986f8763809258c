// Raiders and armed targets. A raider closes on the nearest ship or the station, fires a burst that
// leads it, and breaks off before it comes round again.
#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Brings in that many raiders and drones, scaled, each at its distance from a ship. Any that find
/// their pool full stay away.
void launch_enemies(World& world, Count raiders, Count drones);

/// Keeps up the level's own number of raiders, one launch per interval.
void launch_raiders(World& world);

/// During play, flies the raiders and works their guns, and those of targets.
void steer_enemies(const Context& context);

}  // namespace kirkwood::sim
