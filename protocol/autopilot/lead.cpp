#include "protocol/autopilot/lead.hpp"

namespace kirkwood::autopilot {
namespace {

/// Solves |offset + velocity·t| = speed·t, in the form that also holds when the speeds are equal.
std::optional<Lead> lead_straight(sim::Vec3 offset, sim::Vec3 velocity, float speed_mps) {
  const float distance_squared = sim::length_squared(offset);
  const float receding = sim::dot(offset, velocity);
  const float spare = speed_mps * speed_mps - sim::length_squared(velocity);
  const float discriminant = receding * receding + spare * distance_squared;
  if (discriminant < 0) return std::nullopt;
  const float divisor = std::sqrt(discriminant) - receding;
  if (!(divisor > 1e-6F)) return std::nullopt;
  const float flight_s = distance_squared / divisor;
  return Lead{sim::direction(offset + velocity * flight_s), flight_s};
}

}  // namespace

Motion motion_of(const protocol::View& view, const sim::Flight& from, const protocol::Track& body) {
  return {view.space.offset(from.position, body.position_at(view.tick)),
          body.velocity - from.velocity};
}

Motion motion_of(const protocol::View& view, const sim::Flight& from,
                 const protocol::DroneView& drone) {
  const sim::Vec3 offset = view.space.offset(from.position, drone.position);
  sim::Vec3 to_quarry = -offset;
  for (const protocol::ShipView& ship : view.ships) {
    const sim::Vec3 to_ship = view.space.offset(drone.position, ship.flight.position);
    if (sim::length_squared(to_ship) < sim::length_squared(to_quarry)) to_quarry = to_ship;
  }
  const sim::Vec3 change = sim::direction(to_quarry) * view.tuning.drone_speed_mps - drone.velocity;
  return {offset, drone.velocity - from.velocity,
          sim::direction(change) * view.tuning.drone_thrust_mps2,
          sim::length(change) / view.tuning.drone_thrust_mps2};
}

Motion motion_of(const protocol::View& view, const sim::Flight& from,
                 const protocol::ShipView& ship, sim::Vec3 acceleration_mps2) {
  constexpr float kManoeuvreS = 0.4F;
  return {view.space.offset(from.position, ship.flight.position),
          ship.flight.velocity - from.velocity, acceleration_mps2, kManoeuvreS};
}

std::optional<Lead> lead(const Motion& body, float shot_speed_mps) {
  // Each round shrinks the error by the body's change of speed over the shot's speed.
  const int rounds = body.accelerating_s > 0 ? 4 : 0;
  std::optional<Lead> found = lead_straight(body.offset_m, body.velocity_mps, shot_speed_mps);
  for (int round = 0; round < rounds && found; ++round) {
    const float burn_s = std::min(found->flight_s, body.accelerating_s);
    // A step changes velocity before position, which is worth half a tick's head start.
    const sim::Vec3 swerve =
        body.acceleration_mps2 * (burn_s * (found->flight_s + (sim::kTickSeconds - burn_s) / 2));
    found = lead_straight(body.offset_m + swerve, body.velocity_mps, shot_speed_mps);
  }
  return found;
}

}  // namespace kirkwood::autopilot
