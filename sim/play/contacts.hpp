#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Bounces everything that touches, one contact at a time: asteroid pairs in slot order, then each
/// ship in seat order against asteroids in slot order and against later ships. The set of contacts
/// is fixed before the first is resolved. Then come the actors, of which only raiders yield.
///
/// Where a speed cap leaves a ship and an asteroid still approaching, the ship is moved aside by as
/// much as they would close in the tick. So neither passes through the other, and momentum is kept.
void resolve_contacts(const Context& context);

}  // namespace kirkwood::sim
