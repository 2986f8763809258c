#pragma once

#include "client/hud/contacts.hpp"
#include "client/input/steering.hpp"

namespace kirkwood::client {

/// For thumbs: draws the nose gently to a target that is already near it, and fires when a shot may
/// hit. It adds only what a player could have pressed, so a server treats it as any other input.
class AimAssist {
 public:
  /// It does nothing for a target that is further from the nose.
  static constexpr float kConeRad = 0.14F;
  static constexpr float kMostTurnRadps = 0.3F;

  /// Adds to what the player is doing. It never allocates.
  void help(const protocol::View& view, const protocol::ShipView& own, Steering& steering);

 private:
  std::optional<Target> target_;
  sim::Tick tick_ = 0;
  bool fires_ = false;
};

}  // namespace kirkwood::client
