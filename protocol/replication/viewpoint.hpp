#pragma once

#include "protocol/replication/dead_reckoning.hpp"

namespace kirkwood::protocol {

/// A client is sent what could come into its sight within this time.
constexpr float kMarginSeconds = 0.3F;

/// Where a survey looks for the asteroids that an eye may see before the next one: all that is near
/// the straight path that the eye is expected to take.
struct SurveyZone {
  sim::Position centre{};  ///< The middle of the path.
  sim::Vec3 heading{};
  float half_length_m = 0;
  float enter_m = 0;   ///< Those this near to the path are sent ...
  float leave_m = 0;   ///< ... and kept while they are this near.
  float leeway_m = 0;  ///< The survey holds while the eye is this near.

  bool path_is_within(const sim::Space& space, sim::Position position, float reach_m) const {
    const sim::Vec3 offset_m = space.offset(centre, position);
    const float ahead_m = std::abs(sim::dot(offset_m, heading));
    const float along_m = std::min(ahead_m, half_length_m);
    return sim::length_squared(offset_m) - along_m * (2 * ahead_m - along_m) < reach_m * reach_m;
  }
};

/// One place that a client sees from, for one snapshot: how far it must be shown asteroids, and in
/// how much detail it must be shown what steers.
class Viewpoint {
 public:
  Viewpoint() = default;
  /// An eye that may look and move in any direction.
  Viewpoint(sim::Position eye, float sight_m, float margin_m);

  /// Says that the eye is that of a flying ship. Its course is known, so it needs less of a margin,
  /// and it needs more detail before its gun than behind it.
  void attach_to_ship(const sim::World& world, sim::SeatId seat);

  const SurveyZone& zone() const { return zone_; }
  /// In a `crowd`, all but what is near, or a likely target, gets one level less.
  Detail detail_at(const sim::World& world, sim::Position position, bool crowd) const;

 private:
  sim::Position eye_{};
  float sight_m_ = 0;
  SurveyZone zone_;
  sim::Vec3 nose_{};  ///< Zero unless it is attached to a ship.
};

}  // namespace kirkwood::protocol
