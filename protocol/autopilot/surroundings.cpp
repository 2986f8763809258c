#include "protocol/autopilot/surroundings.hpp"

#include <algorithm>

namespace kirkwood::autopilot {

Surroundings::Surroundings(const protocol::View& view, sim::Position center, float reach_m)
    : reach_m_(std::min(reach_m, view.tuning.world_view_range_m)) {
  gather(view, center);
  // A full list may have left out the nearest.
  while (size_ == kMost && reach_m_ > 1) {
    reach_m_ *= 0.7F;
    gather(view, center);
  }
  // A view's order depends on how it was made, and must not decide between equal choices.
  const auto slot_of = [&](std::uint32_t index) { return view.asteroids[index].id.slot; };
  const std::span<std::uint32_t> found(indices_.data(), size_);
  if (!std::ranges::is_sorted(found, {}, slot_of)) std::ranges::sort(found, {}, slot_of);
  // The count goes with the cube of the reach; this is that root's tangent.
  const float fullness = static_cast<float>(size_) / kWanted;
  next_reach_m_ = reach_m_ * 3 / (2 + fullness);
}

void Surroundings::gather(const protocol::View& view, sim::Position center) {
  const sim::Space space = view.space;
  const sim::Tick tick = view.tick;
  const float reach_m = reach_m_;
  const std::span<const protocol::AsteroidView> asteroids = view.asteroids.span();
  std::size_t size = 0;
  for (std::uint32_t i = 0; i < asteroids.size() && size < kMost; ++i) {
    // No branch, since the order of the list makes the outcome unpredictable.
    indices_[size] = i;
    size += static_cast<std::size_t>(
        space.within(center, asteroids[i].position_at(tick), reach_m + asteroids[i].radius_m));
  }
  size_ = size;
}

}  // namespace kirkwood::autopilot
