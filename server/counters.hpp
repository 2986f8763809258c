#pragma once

#include <atomic>
#include <cstdint>

namespace kirkwood::server {

/// Totals since the start. Any thread may add or read.
struct Counters {
  using Counter = std::atomic<std::uint64_t>;

  Counter ticks{0};                ///< Summed over rooms.
  Counter skipped_ticks{0};        ///< Given up after a stall.
  Counter malformed_datagrams{0};  ///< Not ours, damaged, forged, replayed or for no connection.
  Counter limited_datagrams{0};    ///< Over a rate or queue limit.
  Counter key_exchanges{0};
  Counter refusals{0};
  Counter recording_errors{0};
};

}  // namespace kirkwood::server
