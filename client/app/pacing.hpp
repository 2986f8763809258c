#pragma once

// How the main thread waits, so that it never spins.

#include <chrono>
#include <optional>

#include "client/draw/window.hpp"

namespace kirkwood::client {

using Clock = std::chrono::steady_clock;

/// Sleeps until SDL has an event, which stays in its queue, or until `deadline`.
void await_event(std::optional<Clock::time_point> deadline);

/// Ends an `await_event`. For any thread, while the window is open.
void wake_main_thread();

/// Keeps frames to the player's cap, or with a cap of 0 to the display's rate where swapping does
/// not.
class FrameLimiter {
 public:
  /// Call after each swap.
  void wait(const Window& window, float cap_hz);
  /// Instead of that, for a caller that cannot wait: whether to draw the frame that it is offered.
  bool take_frame(float cap_hz);

 private:
  Clock::time_point due_;
};

}  // namespace kirkwood::client
