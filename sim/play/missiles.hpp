// The second weapon. A missile locks on at its launch, homes with limited thrust, and explodes on
// whatever it meets. Its blast hurts enemies and rivals, and pushes and heats asteroids.
#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

/// Whose ship a missile homes on, or none.
inline SeatId seat_hunted_by(const Missiles& missiles, Slot missile) {
  const bool at_ship =
      missiles.target_kind[missile] == TargetKind::Ship && missiles.target_generation[missile] != 0;
  return at_ship ? static_cast<SeatId>(missiles.target_slot[missile]) : kNoSeat;
}

/// For each flying ship that asks, has a round, and has reloaded. If the pool is full, it keeps the
/// round.
void launch_missiles(const Context& context, std::span<const Input> inputs);

/// A missile whose target is gone flies straight on.
void steer_missiles(World& world);

/// Explodes each missile that meets something in this tick, or has flown its time.
void explode_missiles(const Context& context);

/// Bursts what those blasts brought to full heat. It is a later stage of the step, since the
/// physics can answer no query once an asteroid has burst.
void burst_overheated(const Context& context);

}  // namespace kirkwood::sim
