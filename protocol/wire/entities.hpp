#pragma once

// Between views and the wire's structs. Reading makes any bits safe to compute with: a number
// that is not finite, or is absurdly large, reads as zero.

#include "messages_generated.h"
#include "protocol/view/view.hpp"

namespace kirkwood::protocol {

/// A value beyond `last` is from a later release, and reads as `neutral`.
template <class Enum, class Raw>
Enum known(Raw value, Enum last, Enum neutral) {
  return static_cast<Enum>(value) <= last ? static_cast<Enum>(value) : neutral;
}

/// A pool's number on the wire.
enum class PoolId : std::uint8_t { Asteroids, Ships, Shots, Drones, Pickups };
constexpr std::size_t kPoolCount = 5;

/// One slot of one pool, as `Snapshot.removed` lists it.
struct EntityKey {
  std::uint32_t bits = 0;

  static EntityKey of(PoolId pool, sim::Slot slot) {
    return {static_cast<std::uint32_t>(pool) << 24 | slot};
  }
  PoolId pool() const { return static_cast<PoolId>(bits >> 24); }
  sim::Slot slot() const { return bits & 0xFF'FFFF; }
};

wire::Input pack(const sim::Input& input);
wire::Event pack(const sim::Event& event);
wire::Asteroid pack(const AsteroidView& asteroid);
wire::AsteroidMove pack_move(const AsteroidView& asteroid);
wire::Body pack(const ShotView& shot);
wire::Body pack(const PickupView& pickup);
wire::Body pack(const DroneView& drone);
wire::OwnShip pack_own(const ShipView& ship);
wire::OtherShip pack_other(const ShipView& ship, const sim::Tuning& tuning);

/// When and where a snapshot's numbers hold.
struct Frame {
  sim::Tick tick;
  const sim::Space& space;
};

sim::Input unpack(const wire::Input& input);
sim::Event unpack(const wire::Event& event);
AsteroidView unpack(const wire::Asteroid& asteroid, Frame frame);
void unpack_move(const wire::AsteroidMove& move, Frame frame, AsteroidView& asteroid);
ShotView unpack_shot(const wire::Body& body, Frame frame);
PickupView unpack_pickup(const wire::Body& body, Frame frame);
DroneView unpack_drone(const wire::Body& body);
ShipView unpack(const wire::OwnShip& ship);
ShipView unpack(const wire::OtherShip& ship, const sim::Tuning& tuning);

}  // namespace kirkwood::protocol
