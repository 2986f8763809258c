#include "protocol/autopilot/controls.hpp"

namespace kirkwood::autopilot {
namespace {

/// Beyond the stick's travel the direction is kept.
template <class T>
std::array<T, 3> quantised(sim::Vec3 stick, int full) {
  const float most = std::max({1.0F, std::abs(stick.x), std::abs(stick.y), std::abs(stick.z)});
  const auto axis = [&](int i) {
    return static_cast<T>(std::lround(stick[i] / most * static_cast<float>(full)));
  };
  return {axis(0), axis(1), axis(2)};
}

}  // namespace

void hold_velocity(sim::Input& input, const sim::Flight& flight, const SafeVelocity& safe,
                   const sim::Tuning& tuning) {
  const sim::Vec3 goal = sim::unrotate(flight.orientation, safe.velocity);
  // Boost with a centred stick means full speed ahead.
  const bool boost = safe.urgent && flight.boost >= sim::kTickSeconds / tuning.ship_boost_s &&
                     sim::length(goal) > tuning.ship_boost_speed_mps / 50;
  const float full_mps = boost ? tuning.ship_boost_speed_mps : tuning.ship_speed_mps;
  input.thrust = quantised<std::int8_t>(goal / full_mps, sim::Input::kFullThrust);
  if (boost) input.buttons |= sim::Input::kBoost;
}

void turn_towards(sim::Input& input, const sim::Flight& flight, sim::Vec3 aim,
                  sim::Vec3 swing_radps, const sim::Tuning& tuning) {
  // Gentle enough to stay steady when an input arrives a few ticks late.
  constexpr float kGainPerS = 14;
  const sim::Vec3 wanted = sim::unrotate(flight.orientation, aim);
  const float error_rad = sim::length(wanted - sim::kForward);
  const float rate_radps =
      std::min(kGainPerS * error_rad, std::sqrt(1.4F * tuning.ship_turn_radps2 * error_rad));
  const sim::Vec3 spin = sim::direction(sim::cross(sim::kForward, wanted)) * rate_radps +
                         sim::unrotate(flight.orientation, swing_radps);
  input.turn = quantised<std::int16_t>(spin / tuning.ship_turn_radps, sim::Input::kFullTurn);
}

}  // namespace kirkwood::autopilot
