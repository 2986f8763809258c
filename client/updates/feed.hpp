#pragma once

// A triple buffer between whatever runs a match and whatever draws it: one frame is being filled,
// one is being drawn, and the newest finished one waits between them.

#include <array>
#include <mutex>
#include <span>

#include "client/frame.hpp"
#include "protocol/net/time.hpp"

namespace kirkwood::client {

/// How the clock stood when a frame was made, from which follows how it stands later.
struct Pace {
  protocol::Time at{};    ///< By the driver's clock.
  float fraction = 0;     ///< Of a tick past the view's, at `at`.
  float ticks_per_s = 0;  ///< 0 while the clock is stopped.
};

/// Carries frames and events from the updating thread to the main thread, through three frames
/// that are reused. Neither thread waits for more than an exchange of indices and events.
class Feed {
 public:
  /// Events that can wait for a `refresh`. The last quarter is kept for announcements, so a main
  /// thread that is away for long misses sparks rather than kills and results.
  static constexpr std::size_t kMaxEvents = 8192;

  // For the main thread. None of these allocates.

  /// Takes the newest frame, and the events up to it. Call it once per drawn frame.
  /// Returns `frame()`.
  const Frame* refresh();
  /// Null until there has been one. Unchanged until the next `refresh`.
  const Frame* frame() const { return shown_any_ ? &slots_[shown_].frame : nullptr; }
  /// What happened between the last two calls of `refresh`.
  std::span<const sim::Event> events() const { return shown_events_.span(); }
  /// How many ticks `now`, by the driver's clock, is past the frame's tick. It passes 1 when the
  /// next frame is late or a replay is fast, so that motion goes on evenly, and stops after two
  /// frames.
  float fraction(protocol::Time now) const;

  // For the updating thread.

  /// To be filled whole: it holds some earlier frame.
  Frame& next_frame() { return slots_[next_].frame; }
  /// Goes out with the next `publish`.
  void add_event(const sim::Event& event);
  void publish(const Pace& pace);

 private:
  struct Slot {
    Frame frame;
    Pace pace;
  };

  std::array<Slot, 3> slots_;
  std::size_t next_ = 0;
  sim::Events next_events_{kMaxEvents};

  std::mutex mutex_;
  std::size_t waiting_ = 1;
  bool fresh_ = false;
  sim::Events waiting_events_{kMaxEvents};

  std::size_t shown_ = 2;
  bool shown_any_ = false;
  sim::Events shown_events_{kMaxEvents};
};

/// A `Frame::epoch` that no frame of this process has had, and never 0.
std::uint32_t new_epoch();

}  // namespace kirkwood::client
