#include "client/app/screens/aim_assist.hpp"

#include <algorithm>
#include <utility>

namespace kirkwood::client {
namespace {

/// The part of its error that the nose is turned by in a second.
constexpr float kPull = 4;
/// It fires at a near miss too, since the nose is on its way there.
constexpr float kNearMissRad = 0.05F;
constexpr sim::Tick kLongestStepTicks = 12;

}  // namespace

void AimAssist::help(const protocol::View& view, const protocol::ShipView& own,
                     Steering& steering) {
  if (const sim::Tick before = std::exchange(tick_, view.tick); before != view.tick) {
    target_ = find_contacts(view, own, target_).target;
    fires_ = false;
    if (target_ && (target_->contact.kind != ContactKind::Iron || target_->contact.falling)) {
      const sim::Vec3 aim = sim::unrotate(own.flight.orientation, target_->lead.aim);
      const sim::Vec3 error_rad{aim.y, -aim.x, 0};
      const float miss_rad = sim::length(error_rad);
      fires_ = target_->lined_up || miss_rad < kNearMissRad;
      // A rock that is being hit needs no help, and the player may be turning away from it.
      if (miss_rad < kConeRad && !(target_->lined_up && is_asteroid(target_->contact.kind))) {
        const float seconds =
            static_cast<float>(std::min(view.tick - before, kLongestStepTicks)) * sim::kTickSeconds;
        steering.aim_rad += sim::limit_length(error_rad * kPull, kMostTurnRadps) * seconds;
      }
    }
  }
  if (fires_) steering.input.buttons |= sim::Input::kFire;
}

}  // namespace kirkwood::client
