#pragma once

#include "protocol/net/time.hpp"

namespace kirkwood::protocol {

/// Says which tick's input a client should send now, for it to reach the server just in time.
///
/// Each sample pairs the moment an input was sent with the server's tick when it arrived. That does
/// not depend on earlier adjustments, so there is no feedback loop to oscillate.
class TickClock {
 public:
  /// A first guess, from the first snapshot.
  void start(sim::Tick snapshot_tick, Time now);
  void sample(Time sent, sim::Tick arrival_tick);

  /// Inputs that wait for a later tick's report must be made that much sooner.
  void set_report_interval(sim::Tick ticks) { waiting_ticks_ = static_cast<double>(ticks - 1); }

  /// Runs up to 5% fast or slow to close a small error, and jumps to close a large one.
  void advance(Time now);

  /// With its fraction.
  double tick_at(Time now) const { return ticks_of(now) + offset_; }
  Time time_of(sim::Tick tick) const;

  /// The ticks that an input has to spare on average, against jitter and loss.
  double margin_ticks() const;

 private:
  static double ticks_of(Time time) { return to_seconds(time) * sim::kTicksPerSecond; }

  double offset_ = 0;
  double mean_ = 0;
  double deviation_ = 0;
  double waiting_ticks_ = 0;
  int samples_ = 0;
  int outliers_ = 0;
  Time advanced_{};
};

}  // namespace kirkwood::protocol
