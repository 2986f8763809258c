#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "protocol/net/limits.hpp"
#include "protocol/net/recent_minimum.hpp"

namespace kirkwood::protocol {

/// Decides how many bytes a second one client's link can take, from acknowledgements alone.
///
/// A round trip that is longer than the shortest of late has spent the difference in a queue. When
/// that is more than jitter explains, the link is full, so what it delivers is its capacity:
///
///     queue too long:  rate = capacity, less enough to drain the queue
///     otherwise:       rate grows, slowly near the last capacity and faster the further past it
///
/// Loss is no signal, since radio links lose datagrams at any rate of sending. A window on the
/// unacknowledged bytes bounds the queue while the first measurements are still on their way.
/// It never allocates, and each call takes constant time.
class CongestionControl {
 public:
  /// It starts at the most.
  explicit CongestionControl(double most_bytes_per_s);

  void note_sent(std::size_t bytes);
  /// Once for each datagram that was sent, when its fate is known.
  void note_settled(std::size_t bytes, bool delivered);
  /// After settling a datagram whose own acknowledgement has just come.
  void note_round_trip(Time sent, Time now);
  /// For each report: how much longer than a tick the client waited to send it. Its acknowledgement
  /// may be late by that much without any queue.
  void note_report_delay(Time delay);

  double bytes_per_s() const { return limit_.bytes_per_s; }
  /// Whether so much is unacknowledged that only signs of life should be sent.
  bool window_is_full() const { return in_flight_bytes_ > window_bytes_; }

 private:
  /// A few round trips, judged together: their least is all but free of jitter.
  struct Period {
    double duration_s = 0;
    double sent_bytes = 0;
    double settled_bytes = 0;
    double delivered_bytes = 0;
    double least_rtt_s = std::numeric_limits<double>::infinity();
    /// The least, since a report that is lost makes the next one seem later.
    Time report_delay = kNever;
    int samples = 0;
  };
  struct Limit {
    double bytes_per_s;
    double capacity_bytes_per_s;  ///< As measured when the link was last full.
  };
  /// A spell of sending less than the link carries.
  struct Drain {
    Limit before;
    int periods = 0;
    double peak_rtt_s = 0;
    double steady_rtt_s = 0;  ///< Where the round trip has stayed, and since when.
    Time steady_since{};
  };

  void note_jitter(double rtt_s);
  double tolerated_queue_s() const;
  double carried_bytes_per_s() const;
  double measure_queue_s(Time now);
  void judge_period(Time newest_sent, Time now);
  void drain(double queue_s, Time newest_sent, Time now);
  bool delay_is_steady(Drain& drain, Time newest_sent, Time now) const;
  void probe(double queue_s);

  double most_bytes_per_s_;
  Limit limit_;
  double in_flight_bytes_ = 0;
  double window_bytes_;

  Period period_;
  Period previous_;
  Time period_began_ = kNever;
  RecentMinimum base_rtt_s_;
  RecentMinimum base_travel_s_;  ///< The same, less the time to transmit a snapshot.
  double loss_ = 0;              ///< The share that is lost while there is no queue.

  double last_rtt_s_ = 0;
  double last_change_s_ = 0;
  double jitter_s_ = 0;
  int jitter_samples_ = 0;

  std::optional<Drain> drain_;
};

}  // namespace kirkwood::protocol
