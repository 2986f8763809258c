#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "protocol/net/time.hpp"
#include "server/causes.hpp"

namespace kirkwood::server {

using Counter = std::atomic<std::uint64_t>;

/// Durations by size. Adding one takes no lock.
template <std::int64_t... kBounds>
struct Histogram {
  static constexpr std::array kBoundsUs = {kBounds...};

  std::array<Counter, kBoundsUs.size() + 1> counts{};  ///< Up to each bound, then beyond the last.
  Counter total_ns{0};

  void add(protocol::Time duration) {
    const auto us = std::chrono::ceil<std::chrono::microseconds>(duration).count();
    ++counts[std::lower_bound(kBoundsUs.begin(), kBoundsUs.end(), us) - kBoundsUs.begin()];
    total_ns += duration.count();
  }
};

using TickHistogram =
    Histogram<50, 100, 250, 500, 1'000, 2'000, 4'000, 8'000, 16'667, 50'000, 250'000, 1'000'000>;

/// The datagrams of one transport, without its headers.
struct Traffic {
  Counter received_bytes{0};
  Counter sent_bytes{0};
};

/// Totals since the start. Any thread may add or read.
struct Counters {
  void count_refusal(Cause cause) {
    ++refusals;
    ++refusals_by_cause[index_of(cause)];
    if (cause == Cause::Overloaded) ++overload_refusals;
  }

  Counter ticks{0};                ///< Summed over rooms.
  Counter skipped_ticks{0};        ///< Given up after a stall.
  Counter malformed_datagrams{0};  ///< Not ours, damaged, forged, replayed or for no connection.
  Counter limited_datagrams{0};    ///< Over a rate or queue limit.
  Counter key_exchanges{0};
  Counter joins{0};
  Counter refusals{0};
  std::array<Counter, kCauseNames.size()> refusals_by_cause{};
  Counter overload_refusals{0};  ///< Of the refusals, those for lack of processor time.
  Counter memory_shortages{0};   ///< Rooms, joins and other work given up for lack of memory.
  Counter evictions{0};          ///< Clients and rooms that gave way to a newcomer.
  Counter failed_resumptions{0};
  Counter recording_errors{0};
  TickHistogram tick_duration;
  TickHistogram tick_lateness;
  /// Each client's, once a second.
  Histogram<10'000, 25'000, 50'000, 75'000, 100'000, 150'000, 200'000, 300'000, 500'000, 1'000'000>
      round_trip;
  Counter settled_datagrams{0};  ///< Sent, and known to have arrived, or to be lost.
  Counter lost_datagrams{0};
  Traffic udp;
  Traffic web_socket;
};

}  // namespace kirkwood::server
