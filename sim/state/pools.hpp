#pragma once

// The whole state of a match. Each column is declared here and nowhere else, as
// {name, lowest, highest, initial value, feature that brought it}, and the order of declaration is
// the order of the canonical encoding.

#include "sim/rules/rules.hpp"
#include "sim/state/column.hpp"

namespace kirkwood::sim {

/// A column that came with a feature, and takes any value of its type.
constexpr ColumnSpec counter(std::string_view name, Feature feature) {
  return {.name = name, .feature = feature};
}

/// Whatever has a place and moves.
struct Bodies : Pool {
  using Pool::Pool;
  LoggedVectorColumn<Position> position{*this, {"position"}};
  LoggedVectorColumn<Vec3> velocity{*this, {"velocity_mps", -4000, 4000}};
};

struct SpinningBodies : Bodies {
  using Bodies::Bodies;
  /// In world axes for an asteroid, and in its own axes for a ship.
  VectorColumn<Vec3> spin{*this, {"spin_radps", -32, 32}};
  VectorColumn<Quat> orientation{*this, {"orientation", -1.01, 1.01, {0, 0, 0, 1}}};
};

struct Sphere {
  Position center;
  float radius_m;
};

struct Asteroids : SpinningBodies {
  Asteroids(std::string_view pool_name, Slot slots, Feature brought_by = Feature::Basics)
      : SpinningBodies(pool_name, slots, brought_by, true) {
    changes() = ChangeLog(slots / 8 + 256);
  }

  Column<float> radius_m{*this, {"radius_m", 0, 128}};
  Column<float> mass_kg{*this, {"mass_kg", 0, 1e9}};
  Column<std::int8_t> rank{*this, {"rank", -1, kMaxRank, {-1}}};
  LoggedColumn<float> heat{*this, {"heat", 0, 1}};
  Column<float> heat_rate{*this, {"heat_rate_per_s", 0, 10}};
  Column<AsteroidKind> colour{*this, {"colour", 0, 2}};
  /// Who gets the credit for what it kills: the last to push it with a shot or a missile.
  Column<SeatId> pusher{*this, {"pusher", 0, kNoSeat, {kNoSeat}, Feature::KillCredit}};

  Sphere bounds(Slot slot) const { return {position[slot], radius_m[slot]}; }
};

enum class ShipStatus : std::uint8_t {
  Waiting,  ///< For the respawn timer, then for a clear spot.
  Flying,
  Parked,  ///< Its player dropped out in flight; it comes back as it was.
  Out,     ///< No lives left.
};

/// Whether a value from a file or the wire is one of those above. Other enums have the same.
constexpr bool is_known(ShipStatus value) {
  switch (value) {
    case ShipStatus::Waiting:
    case ShipStatus::Flying:
    case ShipStatus::Parked:
    case ShipStatus::Out:
      return true;
  }
  return false;
}

constexpr std::uint8_t kMaxLives = 99;

enum class Team : std::uint8_t { None, Blue, Orange };

constexpr bool is_known(Team value) {
  return value == Team::None || value == Team::Blue || value == Team::Orange;
}

/// Whether two players of a mode with rivals can hurt each other.
constexpr bool are_opposed(Team a, Team b) {
  return a == Team::None || a != b;
}

/// A live slot is a taken seat, whether or not its ship is in the world.
struct Ships : SpinningBodies {
  using SpinningBodies::SpinningBodies;
  Column<ShipStatus> status{*this, {"status", 0, 3}};
  Column<float> shield{*this, {"shield", 0, 100000}};
  Column<float> boost{*this, {"boost", 0, 1}};
  Column<std::uint16_t> reload_ticks{*this, {"reload_ticks"}};
  Column<std::uint16_t> rapid_ticks{*this, {"rapid_ticks"}};
  Column<std::uint16_t> spread_ticks{*this, {"spread_ticks"}};
  Column<std::uint16_t> recharge_ticks{*this, {"recharge_ticks"}};
  Column<std::uint16_t> invulnerable_ticks{*this, {"invulnerable_ticks"}};
  Column<std::uint16_t> respawn_ticks{*this, {"respawn_ticks"}};
  Column<std::uint8_t> failed_spawns{*this, {"failed_spawns"}};
  Column<std::uint8_t> lives{*this, {"lives", 0, kMaxLives}};
  Column<std::uint32_t> score{*this, {"score"}};
  Column<std::uint32_t> kills{*this, {"kills"}};
  Column<std::uint32_t> deaths{*this, {"deaths"}};
  Column<std::uint8_t> away{*this, {"away", 0, 1}};
  Column<std::uint8_t> bot{*this, {"bot", 0, 1}};
  Column<Name> player_name{*this, {"name"}};
  Column<TokenHash> token{*this, {"token_hash"}};
  /// These two are as in an Identify command. The rules never read them.
  Column<TokenHash> player{*this, {"player", 0, 0, {}, Feature::Identities}};
  Column<Pilot> pilot{*this, {"pilot", 0, 2, {}, Feature::Identities}};
  Column<std::uint8_t> missiles{*this, {"missiles", 0, 99, {}, Feature::Missiles}};
  Column<std::uint16_t> missile_reload_ticks{*this,
                                             counter("missile_reload_ticks", Feature::Missiles)};
  Column<Team> team{*this, {"team", 0, 2, {}, Feature::Teams}};
  Column<std::uint8_t> ready{*this, {"ready", 0, 1, {}, Feature::Lobby}};
  // The tally of this level or round, for its results.
  Column<std::uint32_t> asteroid_points{*this, counter("asteroid_points", Feature::Tallies)};
  Column<std::uint32_t> enemy_points{*this, counter("enemy_points", Feature::Tallies)};
  Column<std::uint32_t> rival_points{*this, counter("rival_points", Feature::Tallies)};
  Column<std::uint32_t> time_points{*this, counter("time_points", Feature::Tallies)};
  Column<std::uint32_t> shots_fired{*this, counter("shots_fired", Feature::Tallies)};
  Column<std::uint32_t> shots_hit{*this, counter("shots_hit", Feature::Tallies)};

  bool is_flying(Slot seat) const { return is_live(seat) && status[seat] == ShipStatus::Flying; }
};

struct Shots : Bodies {
  using Bodies::Bodies;
  Column<std::uint16_t> life_ticks{*this, {"life_ticks"}};
  Column<SeatId> owner{*this, {"owner", 0, kMaxSeats - 1}};
};

struct Drones : Bodies {
  using Bodies::Bodies;
};

enum class PickupKind : std::uint8_t { Shield, RapidFire, SpreadShot, Missiles };

constexpr bool is_known(PickupKind value) {
  switch (value) {
    case PickupKind::Shield:
    case PickupKind::RapidFire:
    case PickupKind::SpreadShot:
    case PickupKind::Missiles:
      return true;
  }
  return false;
}

struct Pickups : Bodies {
  using Bodies::Bodies;
  Column<std::uint16_t> life_ticks{*this, {"life_ticks"}};
  Column<PickupKind> kind{*this, {"kind", 0, 3}};
};

enum class ActorKind : std::uint8_t {
  Raider,
  Target,  ///< Of a hunt.
  Station,
  Boss,       ///< Its hull, which nothing harms.
  WeakPoint,  ///< Fixed to that hull.
};

constexpr bool is_known(ActorKind value) {
  return value <= ActorKind::WeakPoint;
}

/// Whether players' weapons harm it.
constexpr bool is_enemy(ActorKind kind) {
  return kind != ActorKind::Station && kind != ActorKind::Boss;
}

/// Whether it belongs to the objective, so that every player sees it from any distance.
constexpr bool is_landmark(ActorKind kind) {
  return kind != ActorKind::Raider;
}

/// An armed actor goes round these in order.
enum class Attack : std::uint8_t { Seeking, Warning, Firing, Resting };

constexpr bool is_known(Attack value) {
  return value <= Attack::Resting;
}

/// What a level puts in the world besides asteroids and drones. Its spin is in world axes.
struct Actors : SpinningBodies {
  using SpinningBodies::SpinningBodies;
  Column<ActorKind> kind{*this, {"kind", 0, 4}};
  Column<float> health{*this, {"health", 0, 1}};  ///< The share of its shield that is left.
  Column<Attack> attack{*this, {"attack", 0, 3}};
  Column<std::uint16_t> attack_ticks{*this, {"attack_ticks"}};  ///< Left in that part.
  /// Whose ship it is after; none for the station, or for nothing.
  Column<SeatId> quarry{*this, {"quarry", 0, kNoSeat, {kNoSeat}}};
  Column<std::uint8_t> socket{*this, {"socket", 0, 11}};  ///< A weak point's place on the hull.
};

/// Enemies' shots.
struct Bolts : Bodies {
  using Bodies::Bodies;
  Column<std::uint16_t> life_ticks{*this, {"life_ticks"}};
};

/// What a shot can hit, in the order that breaks a tie.
enum class TargetKind : std::uint8_t { Asteroid, Ship, Drone, Actor, Missile };

struct Missiles : Bodies {
  using Bodies::Bodies;
  Column<std::uint16_t> life_ticks{*this, {"life_ticks"}};
  Column<SeatId> owner{*this, {"owner", 0, kMaxSeats - 1}};
  // What it homes on. No live body has the generation 0.
  Column<TargetKind> target_kind{*this, {"target_kind", 0, 3}};
  Column<Slot> target_slot{*this, {"target_slot"}};
  Column<std::uint16_t> target_generation{*this, {"target_generation"}};
};

enum class Phase : std::uint8_t {
  Countdown,
  Playing,
  LevelCleared,
  GameOver,
  Victory,
  RoundOver,
  WarmUp
};

constexpr bool is_known(Phase value) {
  switch (value) {
    case Phase::Countdown:
    case Phase::Playing:
    case Phase::LevelCleared:
    case Phase::GameOver:
    case Phase::Victory:
    case Phase::RoundOver:
    case Phase::WarmUp:
      return true;
  }
  return false;
}

/// Whether play has stopped, and the results are on show.
constexpr bool shows_results(Phase phase) {
  switch (phase) {
    case Phase::Countdown:
    case Phase::Playing:
    case Phase::WarmUp:
      return false;
    case Phase::LevelCleared:
    case Phase::GameOver:
    case Phase::Victory:
    case Phase::RoundOver:
      return true;
  }
  return false;
}

constexpr bool guns_work(Phase phase) {
  return phase == Phase::Playing || phase == Phase::WarmUp;
}

/// Clearing a level earns bronze. Beating its par and losing no ship each earn a step more.
enum class Medal : std::uint8_t { None, Bronze, Silver, Gold };

template <>
inline constexpr auto kWords<Medal> = words("none", "bronze", "silver", "gold");

constexpr std::uint8_t kNoLevel = 0xFF;

/// The state that belongs to no body, as a pool of one slot: the clock, the phase and the progress.
struct Match : Pool {
  Match() : Pool("match", 1) { take(0); }
  Scalar<Tick> tick{*this, {"tick", 0, 9e15}};
  Scalar<std::uint64_t> random{*this, {"random"}};
  Scalar<Phase> phase{*this, {"phase", 0, 6}};
  Scalar<std::uint32_t> phase_ticks{*this, {"phase_ticks"}};  ///< Left in this phase.
  Scalar<std::uint8_t> level{*this, {"level"}};               ///< An index into the rules' levels.
  Scalar<std::uint32_t> round{*this, {"round"}};              ///< Levels and rounds begun.
  Scalar<std::uint32_t> bursts{*this, {"bursts"}};            ///< Towards the quota.
  Scalar<SeatId> winner{*this, {"winner", 0, kNoSeat, {kNoSeat}}};
  Scalar<std::uint16_t> refill_ticks{*this, {"refill_ticks"}};
  Scalar<std::uint16_t> launch_ticks{*this, {"launch_ticks"}};
  Scalar<std::uint16_t> raider_launch_ticks{*this,
                                            counter("raider_launch_ticks", Feature::Enemies)};
  // These two count from the start of the level.
  Scalar<std::uint32_t> play_ticks{*this, counter("play_ticks", Feature::Medals)};
  Scalar<std::uint32_t> ships_lost{*this, counter("ships_lost", Feature::Medals)};
  /// The players that the level is scaled for.
  Scalar<std::uint8_t> crew{*this, counter("crew", Feature::Scaling)};
  /// The level's, once scaled.
  Scalar<std::uint32_t> quota{*this, counter("quota", Feature::Scaling)};
  /// How many targets, waves or phases of the boss are done with.
  Scalar<std::uint32_t> cleared{*this, counter("cleared", Feature::Objectives)};
  /// Since the pause before this wave began, or the fight with the boss.
  Scalar<std::uint32_t> wave_ticks{*this, counter("wave_ticks", Feature::Objectives)};
  Scalar<Medal> medal{*this, {"medal", 0, 3, {}, Feature::Medals}};
  Scalar<std::uint32_t> blue_score{*this, counter("blue_score", Feature::Teams)};
  Scalar<std::uint32_t> orange_score{*this, counter("orange_score", Feature::Teams)};
  Scalar<Team> winning_team{*this, {"winning_team", 0, 2, {}, Feature::Teams}};
  /// The arena that was chosen for the next round.
  Scalar<std::uint8_t> next_level{*this, {"next_level", 0, kNoLevel, {kNoLevel}, Feature::Lobby}};
};

// Every pool of bodies, declared once. Its place here is its place in the canonical encoding and
// its number on the wire, so a new one goes last. The world, its capacities, a client's view and
// replication all walk this list; docs/contributing.md has the checklist for a new pool.
//
//  POOL(type, name, feature that brought it, slots that `level` needs with `seats` players)
#define KIRKWOOD_BODY_POOLS(POOL)                                     \
  POOL(Asteroids, asteroids, Basics, level.asteroid_slots())          \
  POOL(Ships, ships, Basics, seats)                                   \
  POOL(Shots, shots, Basics, level.tuning.pool_shots_per_seat* seats) \
  POOL(Drones, drones, Basics, level.tuning.pool_drones)              \
  POOL(Pickups, pickups, Basics, level.tuning.pool_pickups)           \
  POOL(Actors, actors, Enemies, level.actor_slots())                  \
  POOL(Bolts, bolts, Enemies, level.bolt_slots())                     \
  POOL(Missiles, missiles, Missiles, level.missile_slots(seats))

#define KIRKWOOD_POOL_ID(Type, ...) Type,
enum class PoolId : std::uint8_t { KIRKWOOD_BODY_POOLS(KIRKWOOD_POOL_ID) };
#undef KIRKWOOD_POOL_ID

#define KIRKWOOD_POOL_ID(Type, ...) PoolId::Type,
inline constexpr std::array kPoolIds = {KIRKWOOD_BODY_POOLS(KIRKWOOD_POOL_ID)};
#undef KIRKWOOD_POOL_ID

/// A `T` for each pool of bodies.
template <class T>
struct PerPool : std::array<T, kPoolIds.size()> {
  constexpr T& operator[](PoolId id) { return this->data()[static_cast<std::size_t>(id)]; }
  constexpr const T& operator[](PoolId id) const {
    return this->data()[static_cast<std::size_t>(id)];
  }
};

/// A pool's id as a type, so that it can pick a template or an overload.
template <PoolId kId>
using PoolTag = std::integral_constant<PoolId, kId>;

/// For each pool in order, calls `visit` with its tag and with each holder's member of that name.
/// A holder is anything with a member for every pool, such as a world, capacities or a view:
///
///   const auto count = [](PoolId, const Pool& pool, Count& out) { out = pool.count(); };
///   for_each_pool(count, world, capacities);
template <class Visit, class... Holders>
constexpr void for_each_pool(Visit visit, Holders&... holders) {
#define KIRKWOOD_VISIT_POOL(Type, name, ...) visit(PoolTag<PoolId::Type>(), holders.name...);
  KIRKWOOD_BODY_POOLS(KIRKWOOD_VISIT_POOL)
#undef KIRKWOOD_VISIT_POOL
}

/// Slots per pool.
struct Capacities {
#define KIRKWOOD_POOL_SLOTS(Type, name, ...) Count name = 0;
  KIRKWOOD_BODY_POOLS(KIRKWOOD_POOL_SLOTS)
#undef KIRKWOOD_POOL_SLOTS
};

/// The most that any level of the match asks for.
Capacities capacities_of(const Rules& rules);

}  // namespace kirkwood::sim
