#pragma once

// What a step tells the outside, such as a hit, a kill or the end of a round. Sounds, effects, the
// HUD and analyses all follow from these. Replays hold none, since simulating again gives the same.

#include <cstdint>

#include "sim/base/bounded_list.hpp"
#include "sim/math/space.hpp"

namespace kirkwood::sim {

/// The values are part of the wire protocol.
enum class EventKind : std::uint8_t {
  AsteroidHit,    ///< By `seat`'s shot, or a bolt. `size` is the heat afterwards.
  AsteroidBurst,  ///< `size` is the radius, `detail` the AsteroidKind.
  ShipHit,        ///< `victim` by `seat`'s weapon, or an enemy's. `size` is the damage.
  ShipBumped,     ///< `victim` in a collision. `size` is the damage.
  DroneShot,      ///< By `seat`.
  DroneExploded,  ///< `size` is the blast radius.
  PickupTaken,    ///< By `seat`. `detail` is the PickupKind.
  ShipSpawned,    ///< `seat`'s.
  /// `victim`; one event for each `seat` credited, or one with none. `detail` is the Cause.
  ShipKilled,
  PlayerJoined,
  PlayerLeft,
  PlayStarted,
  LevelCleared,
  GameOver,
  Victory,
  RoundOver,  ///< `seat` won; none for a draw. `detail` is the winning Team.
  ActorHit,   ///< By `seat`, if by a player. `detail` is the ActorKind, `size` the health left.
  ActorDestroyed,    ///< By `seat`, if by a player. `detail` is the ActorKind, `size` the radius.
  AttackWarned,      ///< An actor is about to fire at `victim`. `detail` is the ActorKind.
  AttackFired,       ///< The same, as it does.
  MissileLaunched,   ///< By `seat`, at `victim` if at a ship.
  MissileExploded,   ///< `seat`'s. `size` is the blast radius.
  MissileShot,       ///< By `seat`.
  WaveStarted,       ///< `detail` is its number, from 1.
  BossPhaseStarted,  ///< `detail` is its number, from 2.
};

/// What destroyed a ship.
enum class Cause : std::uint8_t { Other, Asteroid, Missile, Bolt };

enum class Audience : std::uint8_t {
  Nobody,  ///< The kind is from a later release.
  Nearby,  ///< Those who can see the place. It may be lost on the way.
  Everyone,
};

constexpr Audience audience_of(EventKind kind) {
  switch (kind) {
    case EventKind::AsteroidHit:
    case EventKind::AsteroidBurst:
    case EventKind::ShipHit:
    case EventKind::ShipBumped:
    case EventKind::DroneShot:
    case EventKind::DroneExploded:
    case EventKind::PickupTaken:
    case EventKind::ShipSpawned:
    case EventKind::ActorHit:
    case EventKind::ActorDestroyed:
    case EventKind::AttackWarned:
    case EventKind::AttackFired:
    case EventKind::MissileLaunched:
    case EventKind::MissileExploded:
    case EventKind::MissileShot:
      return Audience::Nearby;
    case EventKind::ShipKilled:
    case EventKind::PlayerJoined:
    case EventKind::PlayerLeft:
    case EventKind::PlayStarted:
    case EventKind::LevelCleared:
    case EventKind::GameOver:
    case EventKind::Victory:
    case EventKind::RoundOver:
    case EventKind::WaveStarted:
    case EventKind::BossPhaseStarted:
      return Audience::Everyone;
  }
  return Audience::Nobody;
}

constexpr bool is_announcement(EventKind kind) {
  return audience_of(kind) == Audience::Everyone;
}

/// Something that happened in a step. Events are output only, and no part of the state.
struct Event {
  EventKind kind = EventKind::AsteroidHit;
  SeatId seat = kNoSeat;
  SeatId victim = kNoSeat;
  std::uint8_t detail = 0;
  Position position{};
  float size = 0;
};

using Events = BoundedList<Event>;

}  // namespace kirkwood::sim
