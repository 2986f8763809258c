#pragma once

// The world as one player may know it, in plain structs. The renderer, the HUD and the autopilot
// read nothing else, so they work alike in network play, local play and replays.

#include <array>
#include <optional>

#include "sim/base/bounded_list.hpp"
#include "sim/events.hpp"
#include "sim/play/flight.hpp"
#include "sim/rules/rules.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::protocol {

/// A body in straight flight: where it was at one tick, which gives where it is at any other.
struct Track {
  sim::Id id;
  sim::Tick tick = 0;
  sim::Position position{};
  sim::Vec3 velocity{};
  sim::Position stride{};  ///< The server's `Space::stride(velocity)`

  /// Exactly the server's position, until the body's next impulse.
  sim::Position position_at(sim::Tick when) const {
    return position + stride * static_cast<std::uint32_t>(when - tick);
  }
};

struct AsteroidView : Track {
  float radius_m = 0;
  float heat = 0;  ///< At `tick`.
  float heat_rate = 0;
  std::uint8_t rank = 0;
  sim::AsteroidKind kind = sim::AsteroidKind::Rock;
  sim::Vec3 spin{};
  sim::Quat orientation = sim::kUnrotated;  ///< At `orientation_tick`.
  sim::Tick orientation_tick = 0;

  float heat_at(sim::Tick when) const;
  /// Close to the server's, for drawing.
  sim::Quat orientation_at(sim::Tick when) const;
};

struct ShotView : Track {
  sim::SeatId owner = sim::kNoSeat;
  sim::Tick expires = 0;  ///< The first tick without it.
};

struct PickupView : Track {
  sim::PickupKind kind = sim::PickupKind::Shield;
  sim::Tick expires = 0;
};

/// At the view's tick.
struct DroneView {
  sim::Id id;
  sim::Position position{};
  sim::Vec3 velocity{};
};

/// It steers, so its track holds only for a moment.
struct ActorView : Track {
  sim::ActorKind kind = sim::ActorKind::Raider;
  float radius_m = 0;
  float health = 0;  ///< From 0 to 1.
  float charge = 0;  ///< From 0 to 1 through its warning, and 1 while it fires.
  sim::SeatId quarry = sim::kNoSeat;
  sim::Vec3 spin{};
  sim::Quat orientation = sim::kUnrotated;  ///< At `tick`.

  sim::Quat orientation_at(sim::Tick when) const;
};

struct BoltView : Track {
  sim::Tick expires = 0;
};

/// It steers too.
struct MissileView : Track {
  sim::SeatId owner = sim::kNoSeat;
  sim::SeatId quarry = sim::kNoSeat;  ///< Whose ship it homes on.
  sim::Tick expires = 0;
};

/// Another player is assumed to hold their last known turn for this long, and then to let go.
constexpr sim::Tick kHoldTurnTicks = 20;

/// A flying ship at the view's tick.
struct ShipView {
  sim::SeatId seat = sim::kNoSeat;
  sim::Flight flight;
  sim::Input input;  ///< The last one known.
  sim::Gun gun;      ///< Known for one's own ships only.
  float shield = 0;
  bool invulnerable = false;
  std::uint8_t missiles = 0;  ///< Known for one's own ships only.
  /// What is left of recent corrections. Drawing adds them, so that the ship never jumps.
  sim::Vec3 smoothing_m{};
  sim::Quat smoothing_turn = sim::kUnrotated;
};

struct Score {
  std::uint32_t points = 0;
  std::uint32_t kills = 0;
  std::uint32_t deaths = 0;
  std::uint8_t lives = 0;
  sim::ShipStatus status = sim::ShipStatus::Waiting;
  bool operator==(const Score&) const = default;
};

/// What one player did in a level or round.
struct Tally {
  std::uint32_t asteroid_points = 0;
  std::uint32_t enemy_points = 0;
  std::uint32_t rival_points = 0;
  std::uint32_t time_points = 0;
  std::uint32_t shots_fired = 0;
  std::uint32_t shots_hit = 0;

  std::uint64_t points() const {
    return std::uint64_t{asteroid_points} + enemy_points + rival_points + time_points;
  }
  bool operator==(const Tally&) const = default;
};

struct Player {
  bool present = false;  ///< Whether the seat is taken.
  bool bot = false;
  bool away = false;
  sim::Name name;
  Score score;
  sim::Team team = sim::Team::None;
  bool ready = false;
  Tally tally;  ///< Empty except while results are shown.
  bool operator==(const Player&) const = default;
};

/// How a level or round went. It is empty except while results are shown.
struct Results {
  std::uint32_t play_ticks = 0;
  std::uint32_t par_ticks = 0;
  std::uint32_t ships_lost = 0;
  sim::Medal medal = sim::Medal::None;
  std::uint8_t next_level = 0;

  bool operator==(const Results&) const = default;
};

struct MatchStatus {
  sim::Phase phase = sim::Phase::Countdown;
  sim::Tick phase_ends = 0;  ///< 0 for a phase without a limit.
  std::uint32_t done = 0;    ///< Bursts, targets, waves or a boss's phases.
  sim::SeatId winner = sim::kNoSeat;
  std::uint32_t goal = 0;  ///< How many of those clear the level. In versus, the score limit.
  std::uint32_t blue_score = 0;
  std::uint32_t orange_score = 0;
  sim::Team winning_team = sim::Team::None;
  Results results;

  /// A countdown's end is known before the server says that it has come.
  bool guns_work_at(sim::Tick tick) const {
    return guns_work(phase) ||
           (phase == sim::Phase::Countdown && phase_ends != 0 && tick >= phase_ends);
  }
  bool operator==(const MatchStatus&) const = default;
};

/// What stays the same through a match or a level, besides the mode and the tuning.
struct Setup {
  sim::Difficulty difficulty = sim::Difficulty::Normal;
  bool teams = false;
  std::uint8_t levels = 1;
  std::uint8_t level_index = 0;
};

/// What a player can know at one tick: all that the autopilot reads and the renderer draws.
/// A client's session fills it from snapshots, and `observe` fills it from a world.
/// Its lists are in no particular order.
struct View {
  explicit View(const sim::Capacities& most = {});

  /// Unlike assignment, it costs nothing for unused capacity, and allocates only to grow.
  void copy_from(const View& other);

  sim::Tick tick = 0;
  sim::Mode mode = sim::Mode::Field;
  sim::Tuning tuning;
  sim::Space space;
  MatchStatus match;
  Setup setup;
  std::array<sim::Team, sim::kMaxSeats> teams{};  ///< By seat.
  // One list for each of KIRKWOOD_BODY_POOLS, under the same name.
  sim::BoundedList<AsteroidView> asteroids;
  sim::BoundedList<ShipView> ships;
  sim::BoundedList<ShotView> shots;
  sim::BoundedList<DroneView> drones;
  sim::BoundedList<PickupView> pickups;
  sim::BoundedList<ActorView> actors;
  sim::BoundedList<BoltView> bolts;
  sim::BoundedList<MissileView> missiles;

  /// Null unless that seat's ship is flying and in view.
  const ShipView* ship(sim::SeatId seat) const;
  /// The first of that kind, or null.
  const ActorView* actor(sim::ActorKind kind) const;

  /// Any seat will do for these two, none included.
  sim::Team team_of(sim::SeatId seat) const {
    return seat < teams.size() ? teams[seat] : sim::Team::None;
  }
  bool are_rivals(sim::SeatId a, sim::SeatId b) const {
    return rules_of(mode).rivals && a != b && are_opposed(team_of(a), team_of(b));
  }
  /// Whether a campaign's objective is being played, and is that one.
  bool plays(sim::Objective objective) const {
    return rules_of(mode).goal == sim::Goal::Objective && tuning.campaign_objective == objective;
  }
  /// The seconds until the asteroid strikes the station, if there is one and it is falling on it.
  std::optional<float> seconds_to_impact(const AsteroidView& asteroid,
                                         const ActorView* station) const;
};

using Roster = std::array<Player, sim::kMaxSeats>;

}  // namespace kirkwood::protocol
