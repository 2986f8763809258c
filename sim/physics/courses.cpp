#include "sim/physics/courses.hpp"

#include "sim/physics/sweep.hpp"

namespace kirkwood::sim {

std::optional<ShortTick> earliest_meeting(const Space& space, const Course& a, const Course& b,
                                          ShortTick now) {
  const auto ticks = static_cast<float>(std::min(a.last_tick - now, b.last_tick - now));
  const Vec3 offset = space.offset(a.at(now), b.at(now));
  const Vec3 travel = space.offset(b.stride, a.stride) * ticks;
  const Vec3 farthest{std::abs(offset.x) + std::abs(travel.x),
                      std::abs(offset.y) + std::abs(travel.y),
                      std::abs(offset.z) + std::abs(travel.z)};
  const float reach_m = (a.radius_m + b.radius_m) * kMeetingScale + kMeetingSlackM +
                        kMeetingSlackPerM * (farthest.x + farthest.y + farthest.z);
  for (int axis = 0; axis < 3; ++axis) {
    // They may meet the other way round the world.
    if (farthest[axis] + reach_m >= space.size_m[axis] / 2) return now;
  }
  const std::optional<float> fraction = sweep(offset, travel, reach_m);
  if (!fraction) return std::nullopt;
  return now + static_cast<ShortTick>(std::max(0.0F, *fraction * ticks));
}

}  // namespace kirkwood::sim
