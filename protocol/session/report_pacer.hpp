#pragma once

#include <optional>

#include "protocol/net/recent_minimum.hpp"

namespace kirkwood::protocol {

/// Says how many ticks of input a client should gather into each report.
///
/// A report for every tick takes 64 kbit/s, most of it headers. When reports take longer and longer
/// to reach the server, the uplink is too slow for that, and they are spaced out by one more tick.
/// After a calm spell the shorter spacing is tried again.
class ReportPacer {
 public:
  static constexpr sim::Tick kMaxIntervalTicks = 4;

  /// The report sent at `sent` reached the server at `arrival_tick`, as we have learnt `now`.
  void sample(Time sent, sim::Tick arrival_tick, Time now);

  /// The server is short of bytes for us. An uplink is seldom the faster one, so this is no calm.
  void note_slow_downlink(Time now) { calm_since_ = now; }

  sim::Tick interval_ticks() const { return interval_ticks_; }

 private:
  struct Period {
    double least_uplink_s = std::numeric_limits<double>::infinity();  ///< Plus the clocks' offset.
    double least_rtt_s = std::numeric_limits<double>::infinity();
    int samples = 0;
  };

  void judge_period(Time now);
  void change_interval(sim::Tick ticks, Time now);

  sim::Tick interval_ticks_ = 1;
  Time changed_ = Time::min();
  Time on_trial_until_ = Time::min();
  Time calm_since_{};
  Time calm_needed_ = std::chrono::seconds(5);

  Period period_;
  Time period_began_{};
  RecentMinimum base_uplink_s_;
  RecentMinimum base_rtt_s_;
  std::optional<double> uplink_after_change_s_;
};

}  // namespace kirkwood::protocol
