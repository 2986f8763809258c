#pragma once

// Between views and the wire's structs. Reading makes any bits safe to compute with: a number
// that is not finite, or is absurdly large, reads as zero.

#include "messages_generated.h"
#include "protocol/net/limits.hpp"
#include "protocol/view/view.hpp"

namespace kirkwood::protocol {

/// A value that this release does not know is from a later one, and reads as `neutral`.
template <class Enum, class Raw>
Enum known(Raw value, Enum neutral) {
  return is_known(static_cast<Enum>(value)) ? static_cast<Enum>(value) : neutral;
}

using sim::PoolId;

/// One slot of one pool, as `Snapshot.removed` lists it.
struct EntityKey {
  std::uint32_t bits = 0;

  static EntityKey of(PoolId pool, sim::Slot slot) {
    return {static_cast<std::uint32_t>(pool) << 24 | slot};
  }
  PoolId pool() const { return static_cast<PoolId>(bits >> 24); }
  sim::Slot slot() const { return bits & 0xFF'FFFF; }
};

/// When and where a snapshot's numbers hold.
struct CodecContext {
  sim::Tick tick;
  const sim::Space& space;
  const sim::Tuning& tuning;
  sim::Position origin{};  ///< What the offsets in compact structs are from.
};

wire::Position pack(sim::Position position);
sim::Position unpack(const wire::Position& position);

/// Exact.
wire::Vec3 pack(sim::Vec3 vector);
sim::Vec3 unpack(const wire::Vec3& vector);

wire::Input pack(const sim::Input& input);
sim::Input unpack(const wire::Input& input);

wire::Event pack(const sim::Event& event);
sim::Event unpack(const wire::Event& event);

wire::Asteroid pack_asteroid(const AsteroidView& asteroid);
AsteroidView unpack_asteroid(const wire::Asteroid& asteroid, const CodecContext& context);

wire::AsteroidMove pack_move(const AsteroidView& asteroid);
void unpack_move(const wire::AsteroidMove& move, const CodecContext& context,
                 AsteroidView& asteroid);

wire::OwnShip pack_own_ship(const ShipView& ship);
ShipView unpack_own_ship(const wire::OwnShip& ship);

wire::OtherShip pack_other_ship(const ShipView& ship, const CodecContext& context);
ShipView unpack_other_ship(const wire::OtherShip& ship, const CodecContext& context);

wire::Actor pack_actor(const ActorView& actor, const CodecContext& context);
ActorView unpack_actor(const wire::Actor& actor, const CodecContext& context);

/// Any small body: its track, the first tick without it, and a byte whose meaning is its pool's.
wire::Body pack_body(const Track& track, sim::Tick expires, std::uint8_t detail);
Track unpack_body(const wire::Body& body, const CodecContext& context);

}  // namespace kirkwood::protocol
