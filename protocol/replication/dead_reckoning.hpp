#pragma once

// Dead reckoning: a client extrapolates ships and missiles, so it needs news of a body only once
// that has strayed from the guess. How far it may stray depends on the level of detail at which the
// client sees it. The guesses are made once for a whole room, one for each body and level, so a
// client costs only a comparison of two ticks.

#include <array>
#include <vector>

#include "protocol/wire/entities.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::protocol {

/// A level of detail. At the full one, a body is sent in every snapshot.
using Detail = std::size_t;
constexpr Detail kFullDetail = 0;
constexpr Detail kCoarsestDetail = 4;

/// How far a body may stray at each level.
constexpr std::array<float, kCoarsestDetail + 1> kToleranceM{0, 0.3F, 0.75F, 1.5F, 3};
/// However well it keeps to the guess, a body is sent this often.
constexpr sim::Tick kLongestSilenceTicks = sim::kTicksPerSecond;

/// Follows a room's ships and missiles. Drones and actors turn on the players, so they are always
/// sent. Only making it allocates.
class DeadReckoning {
 public:
  explicit DeadReckoning(const sim::World& world);

  static constexpr bool follows(PoolId pool) {
    return pool == PoolId::Ships || pool == PoolId::Missiles;
  }

  /// Once per snapshot tick. `inputs` are those last applied, by seat.
  void update(const sim::World& world, std::span<const sim::Input> inputs);

  /// The last tick at which a live body strayed too far for that level, and its guess began anew.
  /// A client that has not heard of it since needs news. It is never later for a coarser level.
  sim::Tick strayed_at(EntityKey key, Detail detail) const {
    return strayed_at_[key.pool()][key.slot()][detail];
  }

 private:
  using Ticks = std::array<sim::Tick, kCoarsestDetail + 1>;

  struct ShipGuess {
    sim::Flight flight;
    sim::Input input;
    float shield = 0;
    bool invulnerable = false;
    bool flying = false;
  };
  struct MissileGuess {
    Track track;
    sim::SeatId quarry = sim::kNoSeat;
  };
  /// One for each level but the full one, finest first.
  template <class Guess>
  using Guesses = std::array<Guess, kCoarsestDetail>;

  void follow_ship(const sim::World& world, sim::Slot seat, const sim::Input& input);
  void follow_missile(const sim::World& world, sim::Slot slot);

  sim::Tick tick_ = 0;  ///< Of the last update, which is where the ships' guesses are.
  sim::PerPool<std::vector<Ticks>> strayed_at_;
  std::vector<Guesses<ShipGuess>> ships_;
  std::vector<Guesses<MissileGuess>> missiles_;
};

}  // namespace kirkwood::protocol
