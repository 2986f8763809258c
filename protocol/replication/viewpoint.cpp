#include "protocol/replication/viewpoint.hpp"

namespace kirkwood::protocol {
namespace {

/// The detail is one level coarser from each of these distances on.
constexpr std::array kDetailStepsM{kNearM, 2 * kNearM, 4 * kNearM};
static_assert(kDetailStepsM.size() + 1 == kCoarsestDetail);

/// The cosine of 20 degrees. A target that the gun is leading lies within that of the nose.
constexpr float kAimCosine = 0.94F;

}  // namespace

Viewpoint::Viewpoint(sim::Position eye, float sight_m, float margin_m)
    : eye_(eye),
      sight_m_(sight_m),
      zone_{.centre = eye,
            .enter_m = sight_m + margin_m,
            .leave_m = sight_m + margin_m + margin_m / 2,
            .leeway_m = margin_m} {}

void Viewpoint::attach_to_ship(const sim::World& world, sim::SeatId seat) {
  const sim::Tuning& tuning = world.tuning();
  nose_ = sim::rotate(world.ships.orientation[seat], sim::kForward);
  const sim::Vec3 half_way_m = world.ships.velocity[seat] * (kMarginSeconds / 2);
  const float half_length_m = sim::length(half_way_m);
  // The margin is how far the ship can swerve, and how far an asteroid can come to meet it.
  const float leeway_m = tuning.ship_boost_thrust_mps2 * kMarginSeconds * kMarginSeconds / 2;
  const float margin_m = leeway_m + tuning.world_speed_cap_mps * kMarginSeconds;
  if (sight_m_ + margin_m + half_length_m >= zone_.enter_m) return;
  zone_ = {.centre = world.space().moved(eye_, half_way_m),
           .heading = sim::direction(half_way_m),
           .half_length_m = half_length_m,
           .enter_m = sight_m_ + margin_m,
           .leave_m = sight_m_ + 1.5F * margin_m,
           .leeway_m = leeway_m};
}

Detail Viewpoint::detail_at(const sim::World& world, sim::Position position, bool crowd) const {
  const sim::Vec3 offset_m = world.space().offset(eye_, position);
  const float distance_m = sim::length(offset_m);
  Detail detail = kFullDetail;
  for (const float step_m : kDetailStepsM) detail += distance_m >= step_m ? 1 : 0;
  if (detail == kFullDetail) return detail;
  const float ahead_m = sim::dot(offset_m, nose_);
  const float range_m = world.tuning().gun_speed_mps * world.tuning().gun_lifetime_s;
  if (ahead_m >= kAimCosine * distance_m && distance_m < range_m) {
    // In a crowd there is nearly always a nearer target than those in the far half of the range.
    return crowd && distance_m >= range_m / 2 ? kFullDetail + 1 : kFullDetail;
  }
  return std::min(detail + (ahead_m < 0 ? 1 : 0) + (crowd ? 1 : 0), kCoarsestDetail);
}

}  // namespace kirkwood::protocol
