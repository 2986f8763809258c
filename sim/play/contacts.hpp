#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Bounces everything that touches, one contact at a time: asteroid pairs in slot order, then each
/// ship in seat order against asteroids in slot order and against later ships. Only velocities and
/// shields change, so the set of contacts is fixed before the first is resolved.
void resolve_contacts(const Context& context);

}  // namespace kirkwood::sim
