#pragma once

#include <chrono>
#include <cstdint>

#include "sim/base/units.hpp"

namespace kirkwood::protocol {

/// A reading of a monotonic clock with any origin, or a duration. Logic is always handed the time.
using Time = std::chrono::nanoseconds;
constexpr Time kNever = Time::max();

inline double to_seconds(Time time) {
  return std::chrono::duration<double>(time).count();
}

/// Exact to the nanosecond for any count, so deadlines made with it don't drift.
constexpr Time duration_of_ticks(std::uint64_t ticks) {
  return std::chrono::seconds(ticks / sim::kTicksPerSecond) +
         Time(ticks % sim::kTicksPerSecond * 1'000'000'000 / sim::kTicksPerSecond);
}

/// The most ticks whose `duration_of_ticks` is no longer than `time`.
constexpr std::uint64_t ticks_within(Time time) {
  constexpr std::uint64_t kSecond = 1'000'000'000;
  const auto count = static_cast<std::uint64_t>(time.count());
  return count / kSecond * sim::kTicksPerSecond +
         ((count % kSecond + 1) * sim::kTicksPerSecond - 1) / kSecond;
}

/// The number nearest to `known` whose low 32 bits are `low`. Ticks and counters travel that way.
constexpr std::uint64_t widen(std::uint32_t low, std::uint64_t known) {
  return known + static_cast<std::int32_t>(low - static_cast<std::uint32_t>(known));
}

}  // namespace kirkwood::protocol
