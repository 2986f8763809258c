#include "sim/physics/courses.hpp"

#include "sim/base/huge_pages.hpp"
#include "sim/base/prefetch.hpp"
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
  // Wide enough for every rounding here and in `touching`.
  const float reach_m =
      (a.radius_m + b.radius_m) * 1.001F + 0.01F + 1e-5F * (farthest.x + farthest.y + farthest.z);
  for (int axis = 0; axis < 3; ++axis) {
    // They may meet the other way round the world.
    if (farthest[axis] + reach_m >= space.size_m[axis] / 2) return now;
  }
  const std::optional<float> fraction = sweep(offset, travel, reach_m);
  if (!fraction) return std::nullopt;
  return now + static_cast<ShortTick>(std::max(0.0F, *fraction * ticks));
}

Courses::Courses(Slot capacity)
    : records_(large_array<Course>(capacity)),
      radii_m_(large_array<float>(capacity + Pool::kPadding)),
      last_ticks_(large_array<ShortTick>(capacity + Pool::kPadding)) {
  for (auto& lane : origins_) lane = large_array<std::uint32_t>(capacity + Pool::kPadding);
  for (auto& lane : strides_) lane = large_array<std::uint32_t>(capacity + Pool::kPadding);
}

void Courses::set(Slot slot, const Course& course) {
  records_[slot] = course;
  for (int axis = 0; axis < 3; ++axis) {
    origins_[axis][slot] = course.origin[axis];
    strides_[axis][slot] = course.stride[axis];
  }
  radii_m_[slot] = course.radius_m;
  last_ticks_[slot] = course.last_tick;
}

void Courses::prefetch(Slot slot) const {
  sim::prefetch(records_[slot]);
  for (int axis = 0; axis < 3; ++axis) {
    sim::prefetch(origins_[axis][slot]);
    sim::prefetch(strides_[axis][slot]);
  }
  sim::prefetch(radii_m_[slot]);
  sim::prefetch(last_ticks_[slot]);
}

void Courses::clear() {
  for (Slot slot = 0; slot < records_.size(); ++slot) set(slot, {});
}

}  // namespace kirkwood::sim
