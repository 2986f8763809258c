#pragma once

#include <mutex>

#include "protocol/net/time.hpp"
#include "sim/input.hpp"
#include "sim/math/vector.hpp"
#include "sim/rules/tuning.hpp"

namespace kirkwood::client {

/// One seat's input buffer: frames on one thread fill it at any rate, and ticks on another drain
/// it. It owns no clock and never allocates.
class SeatControls {
 public:
  /// After this long without a delivery, everything is let go.
  static constexpr protocol::Time kPatience = std::chrono::milliseconds(500);
  /// Mouse motion beyond this much time at the fastest turn is forgotten, so that the ship stops
  /// when the hand does.
  static constexpr float kMaxBacklogS = 0.25F;

  /// See `Game::steer`.
  void deliver(const sim::Input& held, sim::Vec3 turn_rad, protocol::Time now);
  /// The next tick's input.
  sim::Input take(const sim::Tuning& tuning, protocol::Time now);
  /// Lets go of everything but the assist switch.
  void release();

 private:
  void let_go();
  void add_mouse_turn(sim::Input& input, const sim::Tuning& tuning);

  std::mutex mutex_;
  protocol::Time delivered_{};
  sim::Input held_;
  sim::Input pressed_;  ///< Since the last tick, whether or not it is still held.
  sim::Vec3 owed_rad_{};
  sim::Vec3 mouse_spin_radps_{};
};

}  // namespace kirkwood::client
