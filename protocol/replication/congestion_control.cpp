#include "protocol/replication/congestion_control.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kirkwood::protocol {
namespace {

using namespace std::chrono_literals;

constexpr double kLeastBytesPerSecond = 2500;
constexpr double kLeastWindowBytes = 10'000;
/// The window is this many times what the link carries in a round trip, so the rate can grow.
constexpr double kWindowGain = 1.5;

constexpr Time kShortestPeriod = 200ms;
constexpr int kLeastSamples = 3;
/// That of a client that gathers four ticks into each report.
constexpr Time kLongestReportDelay = duration_of_ticks(3);
constexpr int kAveragedJitterSamples = 16;
constexpr double kLossMemoryS = 3;
constexpr double kMostLoss = 0.5;

constexpr double kSmallSnapshotBytes = 500;
constexpr double kLongestTransmissionS = 0.1;
constexpr double kToleratedQueueS = 0.03;
constexpr double kToleratedJitters = 2;
/// Round trips are measured in ticks, so up to this much is no sign of a queue at all.
constexpr double kUnnoticedQueueS = 0.02;

/// A queue is drained in about this long, at between these shares of the capacity.
constexpr double kDrainS = 0.6;
constexpr double kLeastDrainShare = 0.3;
constexpr double kMostDrainShare = 0.8;
constexpr double kShareAfterDraining = 0.88;
/// A delay that sending less has not changed for this long is no queue of ours.
constexpr Time kSteadyDelay = 1s;

// The rate's growth per second: while it goes unused or a queue is starting, near the capacity,
// and well past that.
constexpr double kIdleGrowth = 0.02;
constexpr double kSlowGrowth = 0.08;
constexpr double kFastGrowth = 1.0;
constexpr double kPastCapacity = 1.05;
/// The rate counts as in use once this much of it is sent. A room often sends a little less than a
/// slow link carries. Were that taken for use, the rate would grow past the capacity untested, and
/// the next busy moment would build a queue.
constexpr double kShareInUse = 0.9;

}  // namespace

CongestionControl::CongestionControl(double most_bytes_per_s)
    : most_bytes_per_s_(most_bytes_per_s),
      limit_{most_bytes_per_s, most_bytes_per_s},
      window_bytes_(kLeastWindowBytes) {}

void CongestionControl::note_sent(std::size_t bytes) {
  in_flight_bytes_ += static_cast<double>(bytes);
  period_.sent_bytes += static_cast<double>(bytes);
}

void CongestionControl::note_settled(std::size_t bytes, bool delivered) {
  in_flight_bytes_ -= static_cast<double>(bytes);
  period_.settled_bytes += static_cast<double>(bytes);
  if (delivered) period_.delivered_bytes += static_cast<double>(bytes);
}

void CongestionControl::note_round_trip(Time sent, Time now) {
  const double rtt_s = to_seconds(now - sent);
  if (period_began_ == kNever) {
    period_began_ = now;
    last_rtt_s_ = rtt_s;
  }
  note_jitter(rtt_s);
  period_.least_rtt_s = std::min(period_.least_rtt_s, rtt_s);
  if (++period_.samples < kLeastSamples || now - period_began_ < kShortestPeriod) return;
  period_.duration_s = to_seconds(now - std::exchange(period_began_, now));
  judge_period(sent, now);
  previous_ = std::exchange(period_, {});
}

void CongestionControl::note_report_delay(Time delay) {
  period_.report_delay = std::min(period_.report_delay, delay);
}

// A queue that fills or drains moves the round trip one way. Only jitter moves it back and forth.
void CongestionControl::note_jitter(double rtt_s) {
  const double change_s = rtt_s - std::exchange(last_rtt_s_, rtt_s);
  const double before_s = std::exchange(last_change_s_, change_s);
  if (change_s * before_s > 0) return;
  jitter_samples_ = std::min(jitter_samples_ + 1, kAveragedJitterSamples);
  jitter_s_ += (std::min(std::abs(change_s), std::abs(before_s)) - jitter_s_) / jitter_samples_;
}

double CongestionControl::tolerated_queue_s() const {
  return kToleratedQueueS + kToleratedJitters * jitter_s_;
}

/// What was delivered lately, and what random loss took after it had used the link.
double CongestionControl::carried_bytes_per_s() const {
  const double delivered = period_.delivered_bytes + previous_.delivered_bytes;
  const double settled = period_.settled_bytes + previous_.settled_bytes;
  return std::min(settled, delivered / (1 - std::min(loss_, kMostLoss))) /
         (period_.duration_s + previous_.duration_s);
}

double CongestionControl::measure_queue_s(Time now) {
  // A link that slows down takes longer to transmit each datagram, which is no queue either.
  const double transmission_s =
      std::min(kSmallSnapshotBytes / limit_.capacity_bytes_per_s, kLongestTransmissionS);
  const double rtt_s = period_.least_rtt_s;
  // Our clock stops while the room stalls, so one period alone may have round trips too short.
  const double confirmed_s = previous_.samples > 0 ? std::max(rtt_s, previous_.least_rtt_s) : rtt_s;
  base_rtt_s_.add(confirmed_s, now);
  base_travel_s_.add(confirmed_s - transmission_s, now);
  const double excess_s =
      std::min(rtt_s - base_rtt_s_.value(), rtt_s - transmission_s - base_travel_s_.value());
  return excess_s -
         to_seconds(std::min({period_.report_delay, previous_.report_delay, kLongestReportDelay}));
}

void CongestionControl::judge_period(Time newest_sent, Time now) {
  const double queue_s = measure_queue_s(now);
  if (queue_s > tolerated_queue_s()) {
    drain(queue_s, newest_sent, now);
  } else if (drain_) {
    limit_.bytes_per_s = kShareAfterDraining * limit_.capacity_bytes_per_s;
    drain_.reset();
  } else {
    const double loss = 1 - period_.delivered_bytes / period_.settled_bytes;
    loss_ += (loss - loss_) * std::min(1.0, period_.duration_s / kLossMemoryS);
    probe(queue_s);
  }
  limit_.bytes_per_s = std::clamp(limit_.bytes_per_s, kLeastBytesPerSecond, most_bytes_per_s_);
  const double settled_bytes_per_s = period_.settled_bytes / period_.duration_s;
  const double usual_rtt_s = base_rtt_s_.value() + tolerated_queue_s();
  window_bytes_ = kLeastWindowBytes + kWindowGain * settled_bytes_per_s * usual_rtt_s;
}

void CongestionControl::drain(double queue_s, Time newest_sent, Time now) {
  const double rtt_s = period_.least_rtt_s;
  if (!drain_) drain_ = Drain{.before = limit_, .steady_rtt_s = rtt_s, .steady_since = now};
  Drain& drain = *drain_;
  drain.peak_rtt_s = std::max(drain.peak_rtt_s, rtt_s);

  // The first figures may include time before the link slowed down, and so are replaced. Later ones
  // may include time in which it was idle, and so count only if they are higher.
  const double carried = carried_bytes_per_s();
  const bool early = ++drain.periods == 1 || (drain.periods == 2 && rtt_s >= previous_.least_rtt_s);
  limit_.capacity_bytes_per_s = early ? carried : std::max(limit_.capacity_bytes_per_s, carried);
  limit_.bytes_per_s =
      carried * std::clamp(1 - queue_s / kDrainS, kLeastDrainShare, kMostDrainShare);
  if (!delay_is_steady(drain, newest_sent, now)) return;

  // The path has become longer. If sending less never helped, that was all that happened.
  base_rtt_s_ = base_travel_s_ = {};
  base_rtt_s_.add(rtt_s, now);
  const bool helped = drain.peak_rtt_s - rtt_s > tolerated_queue_s();
  if (helped) return;
  limit_ = drain.before;
  drain_.reset();
}

bool CongestionControl::delay_is_steady(Drain& drain, Time newest_sent, Time now) const {
  if (std::abs(period_.least_rtt_s - drain.steady_rtt_s) > tolerated_queue_s()) {
    drain.steady_rtt_s = period_.least_rtt_s;
    drain.steady_since = now;
  }
  return newest_sent - drain.steady_since >= kSteadyDelay;
}

void CongestionControl::probe(double queue_s) {
  const bool in_use = period_.sent_bytes > kShareInUse * limit_.bytes_per_s * period_.duration_s;
  double growth = kIdleGrowth;
  if (in_use && queue_s < kUnnoticedQueueS + jitter_s_) {
    const double excess = carried_bytes_per_s() / limit_.capacity_bytes_per_s - kPastCapacity;
    growth = std::clamp(kSlowGrowth + excess, kSlowGrowth, kFastGrowth);
  }
  limit_.bytes_per_s *= 1 + growth * std::min(period_.duration_s, 1.0);
}

}  // namespace kirkwood::protocol
