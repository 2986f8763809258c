#include "protocol/replication/dead_reckoning.hpp"

#include "protocol/view/bodies.hpp"

namespace kirkwood::protocol {
namespace {

/// A client draws ahead of its newest snapshot, so a wrong velocity counts for this long.
constexpr float kLeadS = 0.1F;
/// A whole shield's worth of error counts as much as this distance.
constexpr float kShieldM = 3;

float course_error_m(const sim::Space& space, sim::Position guessed, sim::Position actual,
                     sim::Vec3 velocity_error) {
  return sim::length(space.offset(guessed, actual)) + sim::length(velocity_error) * kLeadS;
}

/// How far a point at `radius_m` from the centre can be out of place.
float turn_error_m(sim::Quat a, sim::Quat b, float radius_m) {
  const float cosine = a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z;  // of half the angle
  return 2 * radius_m * std::sqrt(std::max(1 - cosine * cosine, 0.0F));
}

}  // namespace

DeadReckoning::DeadReckoning(const sim::World& world)
    : ships_(world.ships.capacity()), missiles_(world.missiles.capacity()) {
  strayed_at_[PoolId::Ships].resize(ships_.size());
  strayed_at_[PoolId::Missiles].resize(missiles_.size());
}

void DeadReckoning::update(const sim::World& world, std::span<const sim::Input> inputs) {
  for (sim::Slot seat = 0; seat < world.ships.extent(); ++seat) {
    if (world.ships.is_flying(seat)) {
      follow_ship(world, seat, inputs[seat]);
    } else {
      ships_[seat].back().flying = false;
    }
  }
  for (const sim::Slot slot : world.missiles.live()) follow_missile(world, slot);
  tick_ = world.tick();
}

// In both of these, a level that begins anew takes the finer ones with it, so those need no test.

void DeadReckoning::follow_ship(const sim::World& world, sim::Slot seat, const sim::Input& input) {
  const sim::Tuning& tuning = world.tuning();
  const ShipGuess actual{sim::flight_of(world.ships, seat), input, world.ships.shield[seat],
                         world.ships.invulnerable_ticks[seat] > 0, true};
  Guesses<ShipGuess>& guesses = ships_[seat];
  Ticks& strayed_at = strayed_at_[PoolId::Ships][seat];
  const auto holds = [&](Detail detail) {
    ShipGuess& guess = guesses[detail - 1];
    if (!guess.flying || guess.invulnerable != actual.invulnerable ||
        world.tick() - strayed_at[detail] >= kLongestSilenceTicks) {
      return false;
    }
    if (detail < kCoarsestDetail && strayed_at[detail] == strayed_at[detail + 1]) {
      guess = guesses[detail];
    } else {
      for (sim::Tick tick = std::max(tick_, strayed_at[detail]) + 1; tick <= world.tick(); ++tick) {
        if (tick - strayed_at[detail] > kHoldTurnTicks) guess.input.turn = {};
        sim::steer(guess.flight, guess.input, tuning);
        sim::coast(guess.flight, world.space());
      }
    }
    const float error_m =
        course_error_m(world.space(), guess.flight.position, actual.flight.position,
                       actual.flight.velocity - guess.flight.velocity) +
        turn_error_m(guess.flight.orientation, actual.flight.orientation,
                     tuning.ship_radius_m / 2) +
        std::abs(guess.shield - actual.shield) / tuning.ship_shield * kShieldM;
    return error_m <= kToleranceM[detail];
  };
  Detail detail = kCoarsestDetail;
  while (detail > kFullDetail && holds(detail)) --detail;
  std::fill_n(guesses.begin(), detail, actual);
  std::fill_n(strayed_at.begin(), detail + 1, world.tick());
}

void DeadReckoning::follow_missile(const sim::World& world, sim::Slot slot) {
  const MissileGuess actual{track_of(world, world.missiles, slot),
                            sim::seat_hunted_by(world.missiles, slot)};
  Guesses<MissileGuess>& guesses = missiles_[slot];
  const auto holds = [&](Detail detail) {
    const auto& [track, quarry] = guesses[detail - 1];
    return track.id == actual.track.id && quarry == actual.quarry &&
           world.tick() - track.tick < kLongestSilenceTicks &&
           course_error_m(world.space(), track.position_at(world.tick()), actual.track.position,
                          actual.track.velocity - track.velocity) <= kToleranceM[detail];
  };
  Detail detail = kCoarsestDetail;
  while (detail > kFullDetail && holds(detail)) --detail;
  std::fill_n(guesses.begin(), detail, actual);
  std::fill_n(strayed_at_[PoolId::Missiles][slot].begin(), detail + 1, world.tick());
}

}  // namespace kirkwood::protocol
