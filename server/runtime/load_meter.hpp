#pragma once

#include <algorithm>

#include "protocol/net/time.hpp"

namespace kirkwood::server {

/// Above this share of a thread's time, ticks start late, so the thread takes nobody new.
constexpr float kMaxLoad = 0.8F;

/// The share of a thread that one room's ticks take. Ticks are timed by the wall clock, so any one
/// may include a time in which the thread did not run, and no single tick counts for much.
class LoadMeter {
 public:
  void add(protocol::Time duration) {
    // Never 0, which stands for "not measured".
    const float sample =
        std::max(1e-6F, static_cast<float>(protocol::to_seconds(duration) * sim::kTicksPerSecond));
    overruns_ = std::clamp(overruns_ + (sample > 1 ? 2 : -1), 0, 2 * kOverrunLimit);
    if (samples_ < kWarmUpTicks) {
      load_ = samples_++ == 0 ? sample : std::min(load_, sample);
    } else {
      load_ += (std::min(sample, 2 * load_ + 0.5F) - load_) / kSmoothingTicks;
    }
  }

  /// 0 for the first few ticks, which are slower than the rest.
  float load() const { return samples_ < kWarmUpTicks ? 0 : load_; }
  /// Whether ticks have lately taken longer than a tick lasts: two in a row, or every second one.
  bool overruns() const { return overruns_ >= kOverrunLimit; }

 private:
  static constexpr int kWarmUpTicks = 8;
  static constexpr float kSmoothingTicks = 20;
  static constexpr int kOverrunLimit = 4;

  float load_ = 0;
  int samples_ = 0;
  int overruns_ = 0;
};

}  // namespace kirkwood::server
