#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "protocol/net/time.hpp"

namespace kirkwood::server {

using Counter = std::atomic<std::uint64_t>;

/// Durations by size. Adding one takes no lock.
struct Histogram {
  static constexpr std::array<std::int64_t, 12> kBoundsUs = {
      50, 100, 250, 500, 1'000, 2'000, 4'000, 8'000, 16'667, 50'000, 250'000, 1'000'000};

  std::array<Counter, kBoundsUs.size() + 1> counts{};  ///< Up to each bound, then beyond the last.
  Counter total_ns{0};

  void add(protocol::Time duration) {
    const auto us = std::chrono::ceil<std::chrono::microseconds>(duration).count();
    ++counts[std::lower_bound(kBoundsUs.begin(), kBoundsUs.end(), us) - kBoundsUs.begin()];
    total_ns += duration.count();
  }
};

/// Totals since the start. Any thread may add or read.
struct Counters {
  Counter ticks{0};                ///< Summed over rooms.
  Counter skipped_ticks{0};        ///< Given up after a stall.
  Counter malformed_datagrams{0};  ///< Not ours, damaged, forged, replayed or for no connection.
  Counter limited_datagrams{0};    ///< Over a rate or queue limit.
  Counter key_exchanges{0};
  Counter joins{0};
  Counter refusals{0};
  Counter overload_refusals{0};  ///< Of the refusals, those for lack of processor time.
  Counter memory_shortages{0};   ///< Rooms, joins and other work given up for lack of memory.
  Counter evictions{0};          ///< Clients and rooms that gave way to a newcomer.
  Counter failed_resumptions{0};
  Counter recording_errors{0};
  Histogram tick_duration;
  Histogram tick_lateness;
};

}  // namespace kirkwood::server
