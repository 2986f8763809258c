#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "protocol/net/time.hpp"

namespace kirkwood::protocol {

/// A model of a slow link, for the simulated networks of the bots and the tests. Datagrams leave
/// one after another at a fixed rate, and wait their turn in a queue that drops them when full.
class Bottleneck {
 public:
  static constexpr std::size_t kUsualQueueBytes = 64'000;
  static constexpr std::size_t kIpv4AndUdpBytes = 28;

  /// How long the datagram takes to get through, or none if it is dropped. A rate of 0 is no limit.
  std::optional<Time> pass(std::size_t payload_bytes, double kbps, std::size_t queue_bytes,
                           Time now) {
    const double bytes_per_s = kbps * 1000 / 8;
    const double drained_bytes = to_seconds(now - last_) * bytes_per_s;
    last_ = now;
    queued_bytes_ = kbps > 0 ? std::max(0.0, queued_bytes_ - drained_bytes) : 0;
    if (kbps <= 0) return Time::zero();
    const auto bytes = static_cast<double>(payload_bytes + kIpv4AndUdpBytes);
    if (queued_bytes_ + bytes > static_cast<double>(queue_bytes)) return std::nullopt;
    queued_bytes_ += bytes;
    return std::chrono::round<Time>(std::chrono::duration<double>(queued_bytes_ / bytes_per_s));
  }

 private:
  double queued_bytes_ = 0;
  Time last_{};
};

}  // namespace kirkwood::protocol
