#include "protocol/autopilot/autopilot.hpp"

#include "protocol/autopilot/controls.hpp"
#include "sim/math/random.hpp"

namespace kirkwood::autopilot {
namespace {

using sim::Vec3;
using Kind = Target::Kind;

/// Plans are 7 to 9 ticks apart, at random, so that many pilots don't all plan in one tick.
constexpr std::uint32_t kPlanTicks = 7;
constexpr std::uint32_t kWanderTicks = sim::to_ticks(3);
/// A target that has lasted this long is ignored for a while, unless it is an actor.
constexpr std::uint32_t kGiveUpTicks = sim::to_ticks(15);
constexpr std::uint32_t kIgnoreTicks = sim::to_ticks(3);
/// Time for news of a hit to come back over a slow link.
constexpr std::uint32_t kHitConfirmTicks = sim::to_ticks(0.2F);
/// What can steer is too hard to predict beyond this.
constexpr float kLongestGuessS = 0.5F;
constexpr std::uint32_t kMissileWaitTicks = sim::to_ticks(3);
/// How far from a station a pilot waits for the next wave.
constexpr float kGuardM = 40;
constexpr float kPickupDetourS = 2.5F;
constexpr float kFleeDroneS = 1.8F;
constexpr float kPressingDroneS = 1.0F;
/// The share of the way to its next value that the aim error moves in a tick.
constexpr float kAimDrift = 0.08F;

std::optional<Vec3> velocity_to_flee(const protocol::View& view, const protocol::ShipView& self) {
  const sim::Tuning& tuning = view.tuning;
  const float alarm_m = tuning.drone_trigger_m + tuning.drone_speed_mps * kFleeDroneS;
  Vec3 away{};
  for (const protocol::DroneView& drone : view.drones) {
    const Vec3 offset = view.space.offset(drone.position, self.flight.position);
    away += sim::direction(offset) * std::max(0.0F, alarm_m - sim::length(offset));
  }
  if (away == Vec3(0)) return std::nullopt;
  return sim::direction(away) * tuning.ship_speed_mps;
}

std::optional<Vec3> velocity_to_collect(const protocol::View& view,
                                        const protocol::ShipView& self) {
  const sim::Tuning& tuning = view.tuning;
  std::optional<Vec3> velocity;
  float nearest_m = tuning.ship_speed_mps * kPickupDetourS;
  for (const protocol::PickupView& pickup : view.pickups) {
    if (pickup.kind == sim::PickupKind::Shield && self.shield >= tuning.ship_shield) continue;
    if (pickup.kind == sim::PickupKind::Missiles && self.missiles >= tuning.missile_max_rounds)
      continue;
    const Vec3 offset = motion_of(view, self.flight, pickup).offset_m;
    const float distance_m = sim::length(offset);
    const sim::Tick arrival = view.tick + sim::to_ticks(distance_m / tuning.ship_speed_mps);
    if (distance_m >= nearest_m || arrival >= pickup.expires) continue;
    nearest_m = distance_m;
    // No faster than it can stop, or a near miss becomes an orbit.
    velocity =
        pickup.velocity + sim::direction(offset) * std::sqrt(tuning.ship_thrust_mps2 * distance_m);
  }
  return velocity;
}

}  // namespace

Autopilot::Autopilot(std::uint64_t seed, const Skill& skill)
    : skill_(skill), random_(seed), range_share_(0.17F + 0.08F * sim::Random(random_).fraction()) {}

sim::Input Autopilot::fly(const protocol::View& view, sim::SeatId seat) {
  const protocol::ShipView* self = view.ship(seat);
  // A client's clock can step back, and a new match starts it again.
  if (self == nullptr || view.tick < memory_.last_tick) memory_ = {};
  if (self == nullptr) return {};
  if (view.tick >= memory_.plan_due) plan(view, *self);

  sim::Input input;
  hold_velocity(input, self->flight, memory_.safe, view.tuning);
  if (const std::optional<Sighting> seen = sight(view, *self, memory_.choice)) {
    attack(view, *self, *seen, input);
  } else if (memory_.choice.target.kind != Kind::None) {
    memory_.plan_due = 0;
  } else {
    turn_towards(input, self->flight, memory_.wander_direction, Vec3(0), view.tuning);
  }
  for (std::int16_t& axis : input.turn) axis = static_cast<std::int16_t>(axis * skill_.turn_share);
  memory_.last_tick = view.tick;
  return input;
}

std::optional<Autopilot::Focus> Autopilot::focus_at(sim::Tick tick) const {
  constexpr float kSlackM = 8;  // more than two bodies part in a tick
  if (tick >= memory_.plan_due || tick != memory_.last_tick + 1) return std::nullopt;
  const Target target = memory_.choice.target;
  return Focus{memory_.target_distance_m + kSlackM,
               target.kind == Kind::Asteroid ? target.id.slot : sim::kNoSlot};
}

void Autopilot::plan(const protocol::View& view, const protocol::ShipView& self) {
  sim::Random random(random_);
  memory_.plan_due = view.tick + kPlanTicks + random.below(3) + sim::to_ticks(skill_.reaction_s);
  if (skill_.aim_error_rad > 0) memory_.next_aim_error = random.in_cube(skill_.aim_error_rad);
  if (view.tick >= memory_.wander_due) {
    // Leaning towards the last direction makes roaming cover ground.
    memory_.wander_direction = sim::direction(memory_.wander_direction + random.unit_vector());
    memory_.wander_due = view.tick + kWanderTicks / 2 + random.below(kWanderTicks);
  }
  const Target previous = memory_.choice.target;
  if (previous.kind != Kind::None && previous.kind != Kind::Actor &&
      view.tick > memory_.chosen_at + kGiveUpTicks) {
    memory_.ignored.add(previous, view.tick + kIgnoreTicks);
  }
  const Surroundings around(view, self.flight.position, memory_.reach_m);
  memory_.reach_m = around.next_reach_m();
  memory_.choice = choose_target(view, self, around, previous, memory_.ignored, skill_.fights);
  if (memory_.choice.target != previous) {
    memory_.chosen_at = view.tick;
    memory_.target_distance_m = 0;
    memory_.rival_velocity.reset();
    memory_.rival_acceleration = Vec3(0);
  }
  memory_.safe = safe_velocity(view, self, around, wanted_velocity(view, self));
}

Vec3 Autopilot::wanted_velocity(const protocol::View& view, const protocol::ShipView& self) {
  const sim::Tuning& tuning = view.tuning;
  if (const std::optional<Vec3> fleeing = velocity_to_flee(view, self)) return *fleeing;

  const std::optional<Sighting> seen = sight(view, self, memory_.choice);
  const protocol::ActorView* station = view.actor(sim::ActorKind::Station);
  const std::optional<Vec3> collecting = velocity_to_collect(view, self);
  if (collecting && !(seen && station != nullptr)) return *collecting;
  if (!seen && station != nullptr) {
    const Vec3 post = motion_of(view, self.flight, *station).offset_m +
                      memory_.wander_direction * (station->radius_m + kGuardM);
    return sim::limit_length(post * 0.5F, tuning.ship_speed_mps);
  }
  if (!seen) return memory_.wander_direction * (0.7F * tuning.ship_speed_mps);

  const Kind kind = memory_.choice.target.kind;
  const Vec3 towards = sim::direction(seen->motion.offset_m);
  const float range_m = range_share_ * tuning.gun_speed_mps * tuning.gun_lifetime_s;
  if (seen->flank != Vec3(0)) {
    const Vec3 post = seen->motion.offset_m + seen->flank * (seen->radius_m + range_m);
    return sim::limit_length(seen->velocity + post, tuning.ship_speed_mps);
  }
  const float excess_m = sim::length(seen->motion.offset_m) - seen->radius_m - range_m;
  const float closing_mps = std::clamp(excess_m, -tuning.ship_speed_mps / 4, tuning.ship_speed_mps);
  // Circling spoils a rival's aim and gets round whatever is in the way.
  const float circling =
      kind == Kind::Rival || kind == Kind::Actor || memory_.choice.blocked ? 0.6F : 0.15F;
  const Vec3 sideways = sim::direction(sim::cross(towards, memory_.wander_direction));
  const Vec3 drift = kind == Kind::Asteroid ? seen->velocity : Vec3(0);
  return sim::limit_length(
      drift + towards * closing_mps + sideways * (circling * tuning.ship_speed_mps),
      tuning.ship_speed_mps);
}

void Autopilot::estimate_rival_motion(const protocol::View& view, Sighting& seen) {
  if (skill_.reaction_s > 0) {
    const float share = memory_.rival_velocity ? 2 * sim::kTickSeconds / skill_.reaction_s : 1;
    memory_.noticed_velocity += (seen.velocity - memory_.noticed_velocity) * std::min(share, 1.0F);
    memory_.rival_velocity = seen.velocity;
    seen.velocity = memory_.noticed_velocity;
    return;
  }
  if (memory_.rival_velocity && view.tick > memory_.last_tick) {
    const float elapsed_s = static_cast<float>(view.tick - memory_.last_tick) * sim::kTickSeconds;
    // A collision or a late correction looks like more thrust than any ship has.
    const Vec3 measured = sim::limit_length((seen.velocity - *memory_.rival_velocity) / elapsed_s,
                                            view.tuning.ship_boost_thrust_mps2);
    memory_.rival_acceleration += (measured - memory_.rival_acceleration) * 0.3F;
  }
  memory_.rival_velocity = seen.velocity;
  seen.motion.acceleration_mps2 = memory_.rival_acceleration;
}

void Autopilot::attack(const protocol::View& view, const protocol::ShipView& self, Sighting seen,
                       sim::Input& input) {
  const sim::Tuning& tuning = view.tuning;
  const Target target = memory_.choice.target;
  if (seen.steers && target.kind != Kind::Drone) estimate_rival_motion(view, seen);
  memory_.target_distance_m = sim::length(seen.motion.offset_m);
  if (view.tick < memory_.chosen_at + sim::to_ticks(skill_.reaction_s)) return;
  memory_.aim_error += (memory_.next_aim_error - memory_.aim_error) * kAimDrift;

  // A shot leaves after this input has changed the ship's velocity, and before the ship turns.
  sim::Flight firing = self.flight;
  sim::steer(firing, input, tuning);
  seen.motion.velocity_mps = seen.velocity - firing.velocity;
  const std::optional<Lead> shot = lead(seen.motion, tuning.gun_speed_mps);
  const Vec3 aim = shot ? shot->aim : sim::direction(seen.motion.offset_m);

  Motion next = seen.motion;
  next.offset_m += next.velocity_mps * sim::kTickSeconds;
  next.velocity_mps += self.flight.velocity - firing.velocity;
  if (next.accelerating_s > 0) next.velocity_mps += next.acceleration_mps2 * sim::kTickSeconds;
  const std::optional<Lead> next_shot = lead(next, tuning.gun_speed_mps);
  const Vec3 swing = next_shot ? sim::cross(aim, next_shot->aim) / sim::kTickSeconds : Vec3(0);
  const Vec3 felt_aim = skill_.aim_error_rad > 0 ? sim::direction(aim + memory_.aim_error) : aim;
  turn_towards(input, self.flight, felt_aim, swing, tuning);

  if (!shot || memory_.choice.blocked || !guns_work(view.match.phase)) return;
  if (view.tick >= memory_.missile_due && deserves_missile(view, self, target, seen)) {
    input.buttons |= sim::Input::kMissile;
    memory_.missile_due = view.tick + kMissileWaitTicks;
  }
  const float to_surface_s = shot->flight_s - seen.radius_m / (2 * tuning.gun_speed_mps);
  if (to_surface_s > tuning.gun_lifetime_s - sim::kTickSeconds) return;
  if (seen.steers && shot->flight_s > kLongestGuessS) return;
  const Vec3 nose = sim::rotate(self.flight.orientation, sim::kForward);
  const float off_rad = sim::length(nose - aim) - skill_.aim_error_rad;
  const float miss_m = off_rad * tuning.gun_speed_mps * shot->flight_s;
  if (miss_m > 0.7F * seen.radius_m) return;

  const int under_way = memory_.shots_under_way.count(target, view.tick);
  if (target.kind == Kind::Rival && under_way >= seen.hits_needed) return;

  input.buttons |= sim::Input::kFire;
  // An unsteady pilot cannot count on its shots, so it fires until the target is gone.
  if (self.gun.reload_ticks > 1 || skill_.aim_error_rad > 0) return;
  const sim::Tick arrival = view.tick + 1 + sim::to_ticks(shot->flight_s);
  const float gap_s = shot->flight_s - seen.radius_m / tuning.gun_speed_mps;
  memory_.shots_under_way.add(target, view.tick + 1 + sim::to_ticks(std::max(gap_s, 0.0F)));
  // Once enough is on its way to an asteroid or a drone, the next target is worth more. But a near
  // drone gets spare shots, since waiting to see a miss could cost the ship.
  const bool pressing = target.kind == Kind::Drone &&
                        gap_s * tuning.gun_speed_mps < tuning.drone_speed_mps * kPressingDroneS;
  const bool lasts =
      target.kind == Kind::Rival || target.kind == Kind::Actor || seen.flank != Vec3(0);
  if (!lasts && !pressing && under_way + 1 >= seen.hits_needed) {
    memory_.ignored.add(target, arrival + kHitConfirmTicks);
    memory_.plan_due = 0;
  }
}

}  // namespace kirkwood::autopilot
