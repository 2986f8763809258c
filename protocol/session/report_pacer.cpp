#include "protocol/session/report_pacer.hpp"

namespace kirkwood::protocol {
namespace {

using namespace std::chrono_literals;

constexpr Time kShortestPacingPeriod = 200ms;
constexpr int kLeastPacingSamples = 3;
constexpr double kToleratedUplinkQueueS = 0.075;
/// With a queue this long, reports go straight to their widest spacing.
constexpr double kLongQueueS = 0.3;
constexpr Time kTrial = 2s;
constexpr Time kLongestCalm = 80s;

}  // namespace

void ReportPacer::sample(Time sent, sim::Tick arrival_tick, Time now) {
  if (sent < changed_) return;
  if (period_.samples++ == 0) period_began_ = now;
  const double arrival_s = static_cast<double>(arrival_tick) / sim::kTicksPerSecond;
  period_.least_uplink_s = std::min(period_.least_uplink_s, arrival_s - to_seconds(sent));
  period_.least_rtt_s = std::min(period_.least_rtt_s, to_seconds(now - sent));
  const bool long_enough =
      period_.samples >= kLeastPacingSamples && now - period_began_ >= kShortestPacingPeriod;
  // Having sped up, we expect trouble, and do not wait to tell it from jitter.
  if (!long_enough && now >= on_trial_until_) return;
  judge_period(now);
  period_ = {};
}

void ReportPacer::judge_period(Time now) {
  const double uplink_s = period_.least_uplink_s;
  base_uplink_s_.add(uplink_s, now);
  base_rtt_s_.add(period_.least_rtt_s, now);
  // Drifting clocks raise the first alone, and a queue on the downlink the second alone.
  const double queue_s =
      std::min(uplink_s - base_uplink_s_.value(), period_.least_rtt_s - base_rtt_s_.value());
  // A longer route raises the delay once, and a slow link goes on raising it.
  uplink_after_change_s_ = std::min(uplink_after_change_s_.value_or(uplink_s), uplink_s);
  const bool growing = uplink_s - *uplink_after_change_s_ > kToleratedUplinkQueueS / 2;

  if (queue_s > kToleratedUplinkQueueS && growing && interval_ticks_ < kMaxIntervalTicks) {
    calm_needed_ = std::min(2 * calm_needed_, kLongestCalm);
    change_interval(queue_s > kLongQueueS ? kMaxIntervalTicks : interval_ticks_ + 1, now);
  } else if (interval_ticks_ > 1 && queue_s < kToleratedUplinkQueueS / 2 &&
             now - calm_since_ >= calm_needed_) {
    change_interval(interval_ticks_ - 1, now);
    on_trial_until_ = now + kTrial;
  }
}

void ReportPacer::change_interval(sim::Tick ticks, Time now) {
  interval_ticks_ = ticks;
  changed_ = calm_since_ = now;
  uplink_after_change_s_.reset();
  on_trial_until_ = Time::min();
}

}  // namespace kirkwood::protocol
