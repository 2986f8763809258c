#pragma once

// A jitter buffer. A client stamps each input with the tick that it is for, and sends it early and
// several times. The room takes one for each tick and never waits for one that is missing.

#include <array>

#include "protocol/net/limits.hpp"
#include "sim/base/prefetch.hpp"
#include "sim/input.hpp"

namespace kirkwood::server {

/// One seat's inputs, waiting for their ticks.
class InputBuffer {
 public:
  /// A missing input is replaced by the last one for this many ticks, and then by "hands off".
  static constexpr sim::Tick kRepeatTicks = 6;

  /// `next` is the tick about to be simulated. An input too far ahead of it is ignored. One that is
  /// late but newer than any so far becomes the one to repeat.
  void put(sim::Tick tick, const sim::Input& input, sim::Tick next) {
    const auto ahead = static_cast<std::int64_t>(tick - next);
    if (ahead >= static_cast<std::int64_t>(waiting_.size())) return;
    if (ahead >= 0) {
      waiting_[tick % waiting_.size()] = {tick, input};
    } else if (tick < next && tick > last_.tick) {
      last_ = {tick, input};
      repeats_ = 0;
    }
  }

  /// Call it once for each tick, in order.
  sim::Input take(sim::Tick tick) {
    const Stamped& due = waiting_[tick % waiting_.size()];
    if (due.tick == tick) {
      last_ = due;
      repeats_ = 0;
      return due.input;
    }
    return ++repeats_ <= kRepeatTicks ? last_.input : sim::Input{};
  }

  void prefetch(sim::Tick tick) const {
    sim::prefetch(waiting_[tick % waiting_.size()]);
    sim::prefetch(waiting_[(tick + 2) % waiting_.size()]);
    sim::prefetch(last_);
  }

 private:
  struct Stamped {
    sim::Tick tick = 0;  ///< No input is for tick 0.
    sim::Input input;
  };

  std::array<Stamped, protocol::kInputWindowTicks> waiting_{};
  Stamped last_;
  sim::Tick repeats_ = 0;
};

}  // namespace kirkwood::server
