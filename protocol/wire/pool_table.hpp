#pragma once

// How each pool of bodies is replicated: when its bodies are sent, how urgent they are, where they
// go in a snapshot, and how they are packed. The change tracker, each client's interest, the
// snapshot builder and the replica treat all pools alike, and take what differs from here. A pool
// without a row does not compile.

#include "protocol/wire/compact.hpp"

namespace kirkwood::protocol {

/// How a pool's bodies move, which decides when a client is told about them.
enum class Motion : std::uint8_t {
  Straight,  ///< Sent once, since its track says where it will be.
  Steered,   ///< Sent in every snapshot that has room, unless `DeadReckoning` follows it.
  Pushed,    ///< Sent again when pushed. There are so many that they are looked up in the grid.
};

struct PoolReplication {
  Motion motion;
  /// How much a metre of distance delays an update. What steers goes stale soonest.
  float delay_per_m;
  /// Its list in `Snapshot`.
  flatbuffers::voffset_t list_field;
  /// Its number of slots in `Welcome`, or 0 if it has one for each seat.
  flatbuffers::voffset_t slots_field;
  /// Its list of compact structs in `Snapshot`, or 0 if it has none.
  flatbuffers::voffset_t compact_field = 0;
  /// The client passes its updates to `Prediction`, rather than straight into the view.
  bool predicted = false;
  /// A body that the client still has after its end is gone in a moment, so removing it can wait.
  bool short_lived = false;
};

/// One row for each pool: `kReplication`, and `pack` and `unpack` between its view and its struct.
/// One with a `compact_field` also has `compress` and `expand`, between its view and its `Compact`.
template <PoolId>
struct PoolCodec;

template <>
struct PoolCodec<PoolId::Asteroids> {
  using Packed = wire::Asteroid;
  using Compact = wire::CompactAsteroid;
  static constexpr PoolReplication kReplication{
      .motion = Motion::Pushed,
      .delay_per_m = 1,
      .list_field = wire::Snapshot::VT_ASTEROIDS,
      .slots_field = wire::Welcome::VT_ASTEROID_SLOTS,
      .compact_field = wire::Snapshot::VT_COMPACT_ASTEROIDS};
  static Packed pack(const AsteroidView& asteroid, const CodecContext& /*context*/) {
    return pack_asteroid(asteroid);
  }
  static constexpr auto unpack = unpack_asteroid;
  static constexpr auto compress = compress_asteroid;
  static constexpr auto expand = expand_asteroid;
};

/// Other players' ships. A client's own are sent exactly, in every snapshot.
template <>
struct PoolCodec<PoolId::Ships> {
  using Packed = wire::OtherShip;
  using Compact = wire::CompactShip;
  static constexpr PoolReplication kReplication{.motion = Motion::Steered,
                                                .delay_per_m = 0.15F,
                                                .list_field = wire::Snapshot::VT_SHIPS,
                                                .slots_field = 0,
                                                .compact_field = wire::Snapshot::VT_COMPACT_SHIPS,
                                                .predicted = true};
  static constexpr auto pack = pack_other_ship;
  static constexpr auto unpack = unpack_other_ship;
  static constexpr auto compress = compress_ship;
  static constexpr auto expand = expand_ship;
};

template <>
struct PoolCodec<PoolId::Shots> {
  using Packed = wire::Body;
  using Compact = wire::CompactBody;
  static constexpr PoolReplication kReplication{.motion = Motion::Straight,
                                                .delay_per_m = 0.5F,
                                                .list_field = wire::Snapshot::VT_SHOTS,
                                                .slots_field = wire::Welcome::VT_SHOT_SLOTS,
                                                .compact_field = wire::Snapshot::VT_COMPACT_SHOTS,
                                                .predicted = true,
                                                .short_lived = true};
  static Packed pack(const ShotView& shot, const CodecContext& /*context*/) {
    return pack_body(shot, shot.expires, shot.owner);
  }
  static ShotView unpack(const Packed& body, const CodecContext& context) {
    return {unpack_body(body, context), body.detail(), context.tick + body.life_ticks()};
  }
  static constexpr auto compress = compress_shot;
  static constexpr auto expand = expand_shot;
};

template <>
struct PoolCodec<PoolId::Drones> {
  using Packed = wire::Body;
  using Compact = wire::CompactBody;
  static constexpr PoolReplication kReplication{.motion = Motion::Steered,
                                                .delay_per_m = 0.1F,
                                                .list_field = wire::Snapshot::VT_DRONES,
                                                .slots_field = wire::Welcome::VT_DRONE_SLOTS,
                                                .compact_field = wire::Snapshot::VT_COMPACT_DRONES,
                                                .predicted = true};
  static Packed pack(const DroneView& drone, const CodecContext& /*context*/) {
    return pack_body({drone.id, 0, drone.position, drone.velocity}, 0, 0);
  }
  static DroneView unpack(const Packed& body, const CodecContext& context) {
    const Track track = unpack_body(body, context);
    return {track.id, track.position, track.velocity};
  }
  static constexpr auto compress = compress_drone;
  static constexpr auto expand = expand_drone;
};

template <>
struct PoolCodec<PoolId::Pickups> {
  using Packed = wire::Body;
  static constexpr PoolReplication kReplication{.motion = Motion::Straight,
                                                .delay_per_m = 1,
                                                .list_field = wire::Snapshot::VT_PICKUPS,
                                                .slots_field = wire::Welcome::VT_PICKUP_SLOTS};
  static Packed pack(const PickupView& pickup, const CodecContext& /*context*/) {
    return pack_body(pickup, pickup.expires, static_cast<std::uint8_t>(pickup.kind));
  }
  static PickupView unpack(const Packed& body, const CodecContext& context) {
    return {unpack_body(body, context), known(body.detail(), sim::PickupKind::Shield),
            context.tick + body.life_ticks()};
  }
};

template <>
struct PoolCodec<PoolId::Actors> {
  using Packed = wire::Actor;
  static constexpr PoolReplication kReplication{.motion = Motion::Steered,
                                                .delay_per_m = 0.1F,
                                                .list_field = wire::Snapshot::VT_ACTORS,
                                                .slots_field = wire::Welcome::VT_ACTOR_SLOTS};
  static constexpr auto pack = pack_actor;
  static constexpr auto unpack = unpack_actor;
};

template <>
struct PoolCodec<PoolId::Bolts> {
  using Packed = wire::Body;
  static constexpr PoolReplication kReplication{.motion = Motion::Straight,
                                                .delay_per_m = 0.1F,
                                                .list_field = wire::Snapshot::VT_BOLTS,
                                                .slots_field = wire::Welcome::VT_BOLT_SLOTS,
                                                .short_lived = true};
  static Packed pack(const BoltView& bolt, const CodecContext& /*context*/) {
    return pack_body(bolt, bolt.expires, 0);
  }
  static BoltView unpack(const Packed& body, const CodecContext& context) {
    return {unpack_body(body, context), context.tick + body.life_ticks()};
  }
};

template <>
struct PoolCodec<PoolId::Missiles> {
  using Packed = wire::Missile;
  using Compact = wire::CompactMissile;
  static constexpr PoolReplication kReplication{
      .motion = Motion::Steered,
      .delay_per_m = 0.1F,
      .list_field = wire::Snapshot::VT_MISSILES,
      .slots_field = wire::Welcome::VT_MISSILE_SLOTS,
      .compact_field = wire::Snapshot::VT_COMPACT_MISSILES};
  static Packed pack(const MissileView& missile, const CodecContext& /*context*/) {
    return {pack_body(missile, missile.expires, missile.owner), missile.quarry};
  }
  static MissileView unpack(const Packed& missile, const CodecContext& context) {
    const wire::Body& body = missile.body();
    return {unpack_body(body, context), body.detail(), missile.quarry(),
            context.tick + body.life_ticks()};
  }
  static constexpr auto compress = compress_missile;
  static constexpr auto expand = expand_missile;
};

/// The rows, for code that has a pool's id only at run time.
inline constexpr sim::PerPool<PoolReplication> kReplication = [] {
  sim::PerPool<PoolReplication> rows{};
  sim::for_each_pool([&](auto pool) { rows[pool] = PoolCodec<pool>::kReplication; });
  return rows;
}();

}  // namespace kirkwood::protocol
