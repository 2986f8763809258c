#pragma once

// Between views and the wire's compact structs. A `compress` gives nothing for what its struct
// cannot hold, such as a body that is far from the origin; that is then sent in full. An `expand`
// makes any bits safe to compute with.

#include <optional>

#include "protocol/wire/entities.hpp"

namespace kirkwood::protocol {

/// Its position, stride, size and kind are exact. Its spin and orientation are good enough to draw.
std::optional<wire::CompactAsteroid> compress_asteroid(const AsteroidView& asteroid,
                                                       const CodecContext& context);
AsteroidView expand_asteroid(const wire::CompactAsteroid& asteroid, const CodecContext& context);

/// Exact too. It has only the lowest bits of the generation, so in rare cases it can be taken for
/// that of an earlier asteroid, whose replacement was lost and is about to be sent again.
std::optional<wire::CompactMove> compress_move(const AsteroidView& asteroid);
sim::Slot slot_of(const wire::CompactMove& move);
bool is_for(const wire::CompactMove& move, sim::Id asteroid);
void expand_move(const wire::CompactMove& move, const CodecContext& context,
                 AsteroidView& asteroid);

// In all that follow, a position is good to 4 mm on each axis.

std::optional<wire::CompactShip> compress_ship(const ShipView& ship, const CodecContext& context);
ShipView expand_ship(const wire::CompactShip& ship, const CodecContext& context);

std::optional<wire::CompactBody> compress_shot(const ShotView& shot, const CodecContext& context);
ShotView expand_shot(const wire::CompactBody& body, const CodecContext& context);

std::optional<wire::CompactBody> compress_drone(const DroneView& drone,
                                                const CodecContext& context);
DroneView expand_drone(const wire::CompactBody& body, const CodecContext& context);

std::optional<wire::CompactMissile> compress_missile(const MissileView& missile,
                                                     const CodecContext& context);
MissileView expand_missile(const wire::CompactMissile& missile, const CodecContext& context);

std::optional<wire::CompactEvent> compress_event(const sim::Event& event,
                                                 const CodecContext& context);
sim::Event expand_event(const wire::CompactEvent& event, const CodecContext& context);

}  // namespace kirkwood::protocol
