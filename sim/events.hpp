#pragma once

// What a step tells the outside, such as a hit, a kill or the end of a round. Sounds, effects, the
// HUD and analyses all follow from these. Replays hold none, since simulating again gives the same.

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/base/bounded_list.hpp"
#include "sim/math/space.hpp"

namespace kirkwood::sim {

/// What an event's `detail` stands for.
enum class Detail : std::uint8_t { None, Material, Pickup, Cause, Team, Actor, Attacker, Number };

/// What destroyed a ship.
enum class Cause : std::uint8_t { Other, Asteroid, Missile, Bolt };

enum class Audience : std::uint8_t {
  Nobody,  ///< The kind is from a later release.
  Nearby,  ///< Those who can see the place. It may be lost on the way.
  Everyone,
};

// Every kind of event, declared once. The wire, the analyses, scenarios' filters and the table in
// docs/events.md all follow this list. A kind's place is its number on the wire, so a new one goes
// last. A field with no text is one that the kind lacks.
//
//  EVENT(kind, name, audience, whether it has a position, detail, seat, victim, size)
// clang-format off
#define KIRKWOOD_EVENTS(EVENT) \
  EVENT(AsteroidHit, "asteroid_hit", Nearby, true, None, "The shooter, if a player", "", "Its heat afterwards") \
  EVENT(AsteroidBurst, "asteroid_burst", Nearby, true, Material, "The shooter", "", "Its radius") \
  EVENT(ShipHit, "ship_hit", Nearby, true, None, "The shooter, if a player", "The ship that was hit", "The damage") \
  EVENT(ShipBumped, "ship_bumped", Nearby, true, None, "", "The ship that collided", "The damage") \
  EVENT(DroneShot, "drone_shot", Nearby, true, None, "The shooter", "", "Its radius") \
  EVENT(DroneExploded, "drone_exploded", Nearby, true, None, "", "", "The blast's radius") \
  EVENT(PickupTaken, "pickup_taken", Nearby, true, Pickup, "Who took it", "", "") \
  EVENT(ShipSpawned, "ship_spawned", Nearby, true, None, "Whose ship it is", "", "") \
  EVENT(ShipKilled, "ship_killed", Everyone, true, Cause, "The killer, if a rival; one event for each", "The ship that was lost", "") \
  EVENT(PlayerJoined, "player_joined", Everyone, false, None, "The player", "", "") \
  EVENT(PlayerLeft, "player_left", Everyone, false, None, "The player", "", "") \
  EVENT(PlayStarted, "play_started", Everyone, false, None, "", "", "") \
  EVENT(LevelCleared, "level_cleared", Everyone, false, None, "", "", "") \
  EVENT(GameOver, "game_over", Everyone, false, None, "", "", "") \
  EVENT(Victory, "victory", Everyone, false, None, "", "", "") \
  EVENT(RoundOver, "round_over", Everyone, false, Team, "The winner, or the winning team's best; none for a draw", "", "") \
  EVENT(ActorHit, "actor_hit", Nearby, true, Actor, "The shooter, if a player", "", "The share of its health that is left") \
  EVENT(ActorDestroyed, "actor_destroyed", Nearby, true, Actor, "The first player who is credited; none for a boss", "", "Its radius") \
  EVENT(AttackWarned, "attack_warned", Nearby, true, Attacker, "", "The ship that it aims at, if any", "") \
  EVENT(AttackFired, "attack_fired", Nearby, true, Attacker, "", "The ship that it aims at, if any", "") \
  EVENT(MissileLaunched, "missile_launched", Nearby, true, None, "Its owner", "The ship that it homes on, if any", "") \
  EVENT(MissileExploded, "missile_exploded", Nearby, true, None, "Its owner", "", "The blast's radius") \
  EVENT(MissileShot, "missile_shot", Nearby, true, None, "The shooter", "", "Its radius") \
  EVENT(WaveStarted, "wave_started", Everyone, false, Number, "", "", "") \
  EVENT(BossPhaseStarted, "boss_phase_started", Everyone, true, Number, "", "", "")
// clang-format on

#define KIRKWOOD_EVENT_KIND(kind, ...) kind,
enum class EventKind : std::uint8_t { KIRKWOOD_EVENTS(KIRKWOOD_EVENT_KIND) };
#undef KIRKWOOD_EVENT_KIND

/// One row of that list.
struct EventType {
  std::string_view name;
  Audience audience;
  bool has_position;
  Detail detail;
  std::string_view seat;
  std::string_view victim;
  std::string_view size;
};

#define KIRKWOOD_EVENT_TYPE(kind, name, audience, has_position, detail, ...) \
  EventType{name, Audience::audience, has_position, Detail::detail, __VA_ARGS__},
inline constexpr std::array kEventTypes = {KIRKWOOD_EVENTS(KIRKWOOD_EVENT_TYPE)};
#undef KIRKWOOD_EVENT_TYPE

/// `kind` must be known to this release.
constexpr const EventType& type_of(EventKind kind) {
  return kEventTypes[static_cast<std::size_t>(kind)];
}

constexpr Audience audience_of(EventKind kind) {
  return static_cast<std::size_t>(kind) < kEventTypes.size() ? type_of(kind).audience
                                                             : Audience::Nobody;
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
