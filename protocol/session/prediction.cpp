#include "protocol/session/prediction.hpp"

#include <algorithm>
#include <utility>

#include "sim/math/float_mode.hpp"

namespace kirkwood::protocol {
namespace {

/// What remains of a correction after each tick; it is all but gone in a quarter of a second.
constexpr float kSmoothing = 0.82F;
/// A larger correction is a respawn, and is shown at once.
constexpr float kTeleportM = 12;
/// A late input can make the server fire this much later than we did.
constexpr sim::Tick kShotSlackTicks = 3;

void fade_smoothing(ShipView& ship) {
  ship.smoothing_m =
      sim::length(ship.smoothing_m) > 1e-4F ? ship.smoothing_m * kSmoothing : sim::Vec3(0);
  const sim::Quat turn = ship.smoothing_turn;
  const sim::Vec3 axis = sim::Vec3(turn.x, turn.y, turn.z) * kSmoothing;
  ship.smoothing_turn = sim::length(axis) > 1e-5F
                            ? sim::normalized({turn.w, axis.x, axis.y, axis.z})
                            : sim::kUnrotated;
}

void count(Corrections& corrections, float error_m) {
  ++corrections.count;
  corrections.exact += error_m == 0 ? 1 : 0;
  corrections.total_m += error_m;
  corrections.largest_m = std::max(corrections.largest_m, error_m);
}

}  // namespace

Prediction::Prediction(View& view, std::span<const sim::SeatId> seats,
                       sim::RulesVersion rules_version)
    : view_(view),
      seats_(seats.begin(), seats.end()),
      rules_version_(rules_version),
      history_(kMaxLeadTicks + 32),
      drone_index_(view.drones.capacity()),
      shot_index_(view.shots.capacity()),
      server_shots_(view.shots.capacity()),
      guessed_shots_(64 * seats.size()) {}

void Prediction::clear() {
  view_.ships.clear();
  view_.shots.clear();
  drone_index_.clear(view_.drones);
  shot_index_.clear(server_shots_);
  guessed_shots_.clear();
}

std::optional<std::size_t> Prediction::own_index(sim::SeatId seat) const {
  const auto found = std::find(seats_.begin(), seats_.end(), seat);
  if (found == seats_.end()) return std::nullopt;
  return found - seats_.begin();
}

/// From `tick - 1` to `tick`, as the step would with nothing in the way.
void Prediction::move_ship(ShipView& ship, sim::Tick tick, bool launch) {
  const sim::Tuning& tuning = view_.tuning;
  const std::optional<std::size_t> own = own_index(ship.seat);
  if (own) ship.input = inputs_of(tick)[*own];
  if (!own && tick - heard_[ship.seat] > kHoldTurnTicks) ship.input.turn = {};
  if (rules_known()) sim::steer(ship.flight, ship.input, tuning);
  if (rules_known() && own) {
    const bool trigger = ship.input.holds(sim::Input::kFire) && view_.match.guns_work_at(tick);
    sim::work_gun(ship.gun, trigger, ship.flight, tuning, [&](sim::Vec3 velocity) {
      if (!launch) return;
      guessed_shots_.push(
          {{{}, tick - 1, ship.flight.position, velocity, view_.space.stride(velocity)},
           ship.seat,
           tick - 1 + sim::to_ticks(tuning.gun_lifetime_s)});
    });
  }
  sim::coast(ship.flight, view_.space);
}

/// From `tick - 1` to `tick`. The ships are at the view's tick, so they are traced back.
void Prediction::move_drone(DroneView& drone, sim::Tick tick) const {
  const float back_s = static_cast<float>(view_.tick - tick + 1) * sim::kTickSeconds;
  std::optional<sim::Vec3> nearest;
  for (const ShipView& ship : view_.ships) {
    const sim::Vec3 offset =
        view_.space.offset(drone.position, ship.flight.position) - ship.flight.velocity * back_s;
    if (!nearest || sim::length_squared(offset) < sim::length_squared(*nearest)) nearest = offset;
  }
  if (nearest && rules_known()) {
    drone.velocity = sim::homing_velocity(drone.velocity, *nearest, view_.tuning);
  }
  drone.position += view_.space.stride(drone.velocity);
}

void Prediction::advance(const SeatInputs& inputs) {
  const sim::StandardFloatMode float_mode;
  const sim::Tick tick = ++view_.tick;
  history_[tick % history_.size()] = inputs;
  for (ShipView& ship : view_.ships) {
    move_ship(ship, tick, true);
    fade_smoothing(ship);
  }
  for (DroneView& drone : view_.drones) move_drone(drone, tick);
  list_shots();
}

void Prediction::jump_to(sim::Tick tick) {
  const sim::StandardFloatMode float_mode;
  const sim::Tick from = std::exchange(view_.tick, tick);
  const sim::Tick flown = tick > from ? std::min(tick - from, kMaxLeadTicks) : 0;
  // Flight cannot be run backwards, so that way they go in a straight line.
  const auto straight = static_cast<std::uint32_t>(tick - from - flown);
  for (ShipView& ship : view_.ships) {
    if (own_index(ship.seat)) continue;
    for (sim::Tick i = 1; i <= flown; ++i) move_ship(ship, from + i, false);
    ship.flight.position += view_.space.stride(ship.flight.velocity) * straight;
  }
}

void Prediction::correct(ShipView ship, sim::Tick tick) {
  if (ship.seat >= sim::kMaxSeats) return;
  heard_[ship.seat] = tick;
  while (tick < view_.tick) move_ship(ship, ++tick, false);
  ShipView* const old = std::find_if(view_.ships.begin(), view_.ships.end(),
                                     [&](const ShipView& each) { return each.seat == ship.seat; });
  if (old == view_.ships.end()) {
    view_.ships.push(ship);
    return;
  }
  const sim::Vec3 error = view_.space.offset(ship.flight.position, old->flight.position);
  if (sim::length(error) < kTeleportM) {
    count(own_index(ship.seat) ? own_corrections_ : other_corrections_, sim::length(error));
    const sim::Quat now = ship.flight.orientation;
    ship.smoothing_m = old->smoothing_m + error;
    ship.smoothing_turn = sim::normalized(old->smoothing_turn * old->flight.orientation *
                                          sim::Quat(now.w, -now.x, -now.y, -now.z));
  }
  *old = ship;
}

void Prediction::correct(DroneView drone, sim::Tick tick) {
  while (tick < view_.tick) move_drone(drone, ++tick);
  drone_index_.put(view_.drones, drone);
}

void Prediction::remove(sim::PoolTag<sim::PoolId::Ships>, sim::Slot seat) {
  view_.ships.remove_if([&](const ShipView& ship) { return ship.seat == seat; });
}

void Prediction::correct(const ShotView& shot, sim::Tick /*tick*/) {
  const ShotView* known = shot_index_.find(server_shots_, shot.id.slot);
  bool matched = known != nullptr && known->id == shot.id;
  guessed_shots_.remove_if([&](const ShotView& guess) {
    if (matched || guess.owner != shot.owner) return false;
    matched = guess.expires - shot.expires + kShotSlackTicks <= 2 * kShotSlackTicks;
    return matched;
  });
  shot_index_.put(server_shots_, shot);
}

void Prediction::settle(sim::Tick tick, bool after_gap) {
  // A guess that the server has passed over was never fired, or has already hit. But after a loss,
  // its confirmation may be a round trip away.
  if (after_gap) keep_guesses_until_ = view_.tick + kShotSlackTicks;
  guessed_shots_.remove_if([&](const ShotView& guess) {
    return guess.expires <= tick ||
           (tick > guess.tick + kShotSlackTicks && tick > keep_guesses_until_);
  });
  list_shots();
}

void Prediction::list_shots() {
  view_.shots.clear();
  for (const auto* list : {&guessed_shots_, &server_shots_}) {
    for (const ShotView& shot : *list) {
      if (shot.expires > view_.tick) view_.shots.push(shot);
    }
  }
}

}  // namespace kirkwood::protocol
