#pragma once

#include <algorithm>

#include "protocol/net/time.hpp"

namespace kirkwood::protocol {

/// A rate limit that allows bursts. It starts full.
class TokenBucket {
 public:
  TokenBucket(double burst, double per_second) : burst_(burst), per_second_(per_second) {}

  double available(Time now) const {
    return std::min(burst_, burst_ - debt_ + std::max(0.0, to_seconds(now - last_)) * per_second_);
  }
  bool full(Time now) const { return available(now) >= burst_; }

  /// Takes `amount` even if that overdraws the bucket.
  void spend(double amount, Time now) {
    debt_ = burst_ - available(now) + amount;
    last_ = now;
  }

  /// Keeps what is available, up to the new burst.
  void change(double burst, double per_second, Time now) {
    debt_ = burst - std::min(burst, available(now));
    last_ = now;
    burst_ = burst;
    per_second_ = per_second;
  }

  bool try_take(Time now) {
    if (available(now) < 1) return false;
    spend(1, now);
    return true;
  }

 private:
  double burst_;
  double per_second_;
  double debt_ = 0;
  Time last_{};
};

}  // namespace kirkwood::protocol
