#pragma once

// The world as one player may know it, in plain structs. The renderer, the HUD and the autopilot
// read nothing else, so they work alike in network play, local play and replays.

#include <array>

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
  sim::Position stride{};  ///< `Space::stride(velocity)`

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

/// A flying ship at the view's tick.
struct ShipView {
  sim::SeatId seat = sim::kNoSeat;
  sim::Flight flight;
  sim::Input input;  ///< The last one known.
  sim::Gun gun;      ///< Known for one's own ships only.
  float shield = 0;
  bool invulnerable = false;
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

struct Player {
  bool present = false;  ///< Whether the seat is taken.
  bool bot = false;
  bool away = false;
  sim::Name name;
  Score score;
  bool operator==(const Player&) const = default;
};

struct MatchStatus {
  sim::Phase phase = sim::Phase::Countdown;
  sim::Tick phase_ends = 0;  ///< 0 for a phase without a limit.
  std::uint32_t bursts = 0;
  sim::SeatId winner = sim::kNoSeat;

  /// A countdown's end is known before the server says that it has come.
  bool in_play_at(sim::Tick tick) const {
    return phase == sim::Phase::Playing ||
           (phase == sim::Phase::Countdown && phase_ends != 0 && tick >= phase_ends);
  }
  bool operator==(const MatchStatus&) const = default;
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
  // One list for each of KIRKWOOD_BODY_POOLS, under the same name.
  sim::BoundedList<AsteroidView> asteroids;
  sim::BoundedList<ShipView> ships;
  sim::BoundedList<ShotView> shots;
  sim::BoundedList<DroneView> drones;
  sim::BoundedList<PickupView> pickups;

  /// Null unless that seat's ship is flying and in view.
  const ShipView* ship(sim::SeatId seat) const;
};

using Roster = std::array<Player, sim::kMaxSeats>;

}  // namespace kirkwood::protocol
