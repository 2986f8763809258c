#include "sim/play/flight.hpp"

namespace kirkwood::sim {
namespace {

template <class T>
Vec3 stick(const std::array<T, 3>& axes, int full) {
  const auto axis = [&](int i) { return static_cast<float>(std::max<int>(axes[i], -full)); };
  return Vec3(axis(0), axis(1), axis(2)) / static_cast<float>(full);
}

/// Burns or refills the tank. Holding the button on an empty tank does neither.
bool use_boost(float& tank, bool wanted, const Tuning& tuning) {
  if (!wanted) {
    tank = std::min(1.0F, tank + kTickSeconds / tuning.ship_boost_refill_s);
    return false;
  }
  const float burn = kTickSeconds / tuning.ship_boost_s;
  if (tank < burn) return false;
  tank -= burn;
  return true;
}

}  // namespace

void steer(Flight& flight, const Input& input, const Tuning& tuning) {
  const bool boosting = use_boost(flight.boost, input.holds(Input::kBoost), tuning);
  Vec3 throttle = stick(input.thrust, Input::kFullThrust);
  if (boosting && throttle == Vec3(0)) throttle = kForward;
  const Vec3 thrust = rotate(flight.orientation, limit_length(throttle, 1));
  const Vec3 turn = stick(input.turn, Input::kFullTurn);
  const float push_mps =
      (boosting ? tuning.ship_boost_thrust_mps2 : tuning.ship_thrust_mps2) * kTickSeconds;
  const float twist_radps = tuning.ship_turn_radps2 * kTickSeconds;

  if (input.holds(Input::kAssistOff)) {
    flight.velocity =
        limit_length(flight.velocity + thrust * push_mps, tuning.ship_boost_speed_mps);
    flight.spin += turn * twist_radps;
    for (int axis = 0; axis < 3; ++axis) {
      flight.spin[axis] =
          std::clamp(flight.spin[axis], -tuning.ship_turn_radps, tuning.ship_turn_radps);
    }
  } else {
    const float speed_mps = boosting ? tuning.ship_boost_speed_mps : tuning.ship_speed_mps;
    flight.velocity = approach(flight.velocity, thrust * speed_mps, push_mps);
    flight.spin = approach(flight.spin, turn * tuning.ship_turn_radps, twist_radps);
  }
}

void coast(Flight& flight, const Space& space) {
  flight.position += space.stride(flight.velocity);
  flight.orientation = tumble(flight.orientation, rotate(flight.orientation, flight.spin));
}

void work_gun(Gun& gun, bool trigger, const Flight& flight, const Tuning& tuning,
              FunctionRef<void(Vec3)> launch) {
  count_down(gun.reload_ticks);
  if (trigger && gun.reload_ticks == 0) {
    gun.reload_ticks =
        to_ticks(gun.rapid_ticks > 0 ? tuning.gun_rapid_interval_s : tuning.gun_interval_s);
    const auto fire = [&](Vec3 aim) {
      launch(flight.velocity + rotate(flight.orientation, aim) * tuning.gun_speed_mps);
    };
    fire(kForward);
    if (gun.spread_ticks > 0) {
      fire(direction(kForward - kRight * tuning.gun_spread));
      fire(direction(kForward + kRight * tuning.gun_spread));
    }
  }
  count_down(gun.rapid_ticks);
  count_down(gun.spread_ticks);
}

}  // namespace kirkwood::sim
