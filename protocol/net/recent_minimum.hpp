#pragma once

#include <algorithm>
#include <limits>

#include "protocol/net/time.hpp"

namespace kirkwood::protocol {

/// The least value of the last 8 to 16 seconds. The least delay of a path is its delay with empty
/// queues, and forgetting old values lets that follow a change of route.
class RecentMinimum {
 public:
  void add(double value, Time now) {
    if (current_ == kNone || now - began_ >= kSpan) {
      previous_ = current_;
      current_ = value;
      began_ = now;
    }
    current_ = std::min(current_, value);
  }

  /// Infinite before the first `add`.
  double value() const { return std::min(current_, previous_); }

 private:
  static constexpr Time kSpan = std::chrono::seconds(8);
  static constexpr double kNone = std::numeric_limits<double>::infinity();

  double current_ = kNone;
  double previous_ = kNone;
  Time began_{};
};

}  // namespace kirkwood::protocol
