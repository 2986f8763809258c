#include "protocol/session/tick_clock.hpp"

#include <algorithm>
#include <cmath>

namespace kirkwood::protocol {
namespace {

constexpr double kFirstLeadTicks = 4;
constexpr int kAveragedSamples = 16;
constexpr double kSlew = 0.05;
constexpr double kJumpTicks = 10;
/// This many wild samples in a row mean that the path or the server's clock has changed.
constexpr int kOutliersToBelieve = 4;

}  // namespace

void TickClock::start(sim::Tick snapshot_tick, Time now) {
  *this = {};
  offset_ = static_cast<double>(snapshot_tick) + kFirstLeadTicks - ticks_of(now);
  advanced_ = now;
}

double TickClock::margin_ticks() const {
  // Half a tick for rounding, and one so that the next report can stand in for a lost one.
  return 1.5 + waiting_ticks_ + std::min(2.5 * deviation_, 30.0);
}

void TickClock::sample(Time sent, sim::Tick arrival_tick) {
  const double offset = static_cast<double>(arrival_tick) - ticks_of(sent);
  if (samples_ > 0 && std::abs(offset - mean_) > kJumpTicks + 4 * deviation_) {
    if (++outliers_ < kOutliersToBelieve) return;
    samples_ = 0;
  }
  outliers_ = 0;
  if (samples_ == 0) {
    mean_ = offset;
    offset_ = mean_ + margin_ticks();
  }
  samples_ = std::min(samples_ + 1, kAveragedSamples);
  deviation_ += (std::abs(offset - mean_) - deviation_) / samples_;
  mean_ += (offset - mean_) / samples_;
}

void TickClock::advance(Time now) {
  const double most = kSlew * std::max(0.0, ticks_of(now - advanced_));
  advanced_ = now;
  if (samples_ == 0) return;
  const double error = mean_ + margin_ticks() - offset_;
  offset_ += std::abs(error) > kJumpTicks ? error : std::clamp(error, -most, most);
}

Time TickClock::time_of(sim::Tick tick) const {
  const double seconds = (static_cast<double>(tick) - offset_) / sim::kTicksPerSecond;
  return Time(std::llround(std::clamp(seconds, -9e9, 9e9) * 1e9));
}

}  // namespace kirkwood::protocol
