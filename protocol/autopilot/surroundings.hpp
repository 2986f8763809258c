#pragma once

#include <array>
#include <span>

#include "protocol/view/view.hpp"

namespace kirkwood::autopilot {

/// The nearest few hundred asteroids of one view, so that a plan walks the thousands only once.
/// Never allocates.
class Surroundings {
 public:
  /// `reach_m` is a first guess, best taken from the last plan's `next_reach_m`.
  Surroundings(const protocol::View& view, sim::Position center, float reach_m);

  /// Into `View::asteroids`: each one whose surface lies within `reach_m`.
  std::span<const std::uint32_t> indices() const { return {indices_.data(), size_}; }
  float reach_m() const { return reach_m_; }
  float next_reach_m() const { return next_reach_m_; }

 private:
  static constexpr std::size_t kWanted = 160;
  static constexpr std::size_t kMost = 3 * kWanted;

  void gather(const protocol::View& view, sim::Position center);

  std::array<std::uint32_t, kMost> indices_{};
  std::size_t size_ = 0;
  float reach_m_;
  float next_reach_m_ = 0;
};

}  // namespace kirkwood::autopilot
