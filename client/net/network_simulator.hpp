#pragma once

#include <memory>
#include <vector>

#include "protocol/net/address.hpp"
#include "protocol/net/bottleneck.hpp"
#include "protocol/net/limits.hpp"
#include "sim/base/function_ref.hpp"

namespace kirkwood::client {

struct LinkQuality {
  protocol::Time latency{};
  protocol::Time jitter{};  ///< Each delay is `latency` give or take up to this, and at least zero.
  double loss = 0;          ///< From 0 to 1.
  double duplication = 0;   ///< From 0 to 1. Each copy has a delay of its own.
  /// With IPv4 and UDP headers, behind a queue of 64 kB; 0 for no limit.
  double bandwidth_kbps = 0;
};

/// One direction of a bad link. It owns no socket or clock, repeats itself for a given seed, and
/// allocates only when made. Its queue has room for several times what a session sends or is sent
/// during the longest delay; a datagram that finds it full is lost.
class NetworkSimulator {
 public:
  using Deliver = sim::FunctionRef<void(protocol::Bytes)>;

  NetworkSimulator(const LinkQuality& quality, std::uint64_t seed);

  /// Delivers at once if the link has no delay, and otherwise queues. Loses a datagram that is
  /// longer than the protocol allows.
  void send(protocol::Bytes datagram, protocol::Time now, Deliver deliver);

  /// Delivers what has arrived by `now`. `deliver` must not send on this link.
  void deliver_due(protocol::Time now, Deliver deliver);

  /// `kNever` if nothing is on its way.
  protocol::Time next_due() const { return queue_.empty() ? protocol::kNever : queue_[0].due; }
  std::size_t capacity() const { return capacity_; }

 private:
  using Slot = std::array<std::uint8_t, protocol::kMaxDatagramBytes>;
  struct Queued {
    protocol::Time due;
    std::uint64_t number;  ///< Keeps the order of those that are due together.
    std::size_t slot;
    std::size_t size_bytes;
    auto operator<=>(const Queued&) const = default;
  };

  void enqueue(protocol::Bytes datagram, protocol::Time due);

  LinkQuality quality_;
  protocol::Bottleneck bottleneck_;
  std::uint64_t random_;
  std::uint64_t queued_count_ = 0;
  std::size_t capacity_;
  std::unique_ptr<Slot[]> slots_;  ///< Uninitialised, so unused ones take no physical memory.
  std::vector<std::size_t> free_slots_;
  std::vector<Queued> queue_;  ///< A heap, earliest first.
};

}  // namespace kirkwood::client
