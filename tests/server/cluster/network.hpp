#pragma once

#include <vector>

#include "protocol/net/address.hpp"
#include "protocol/net/bottleneck.hpp"
#include "protocol/net/limits.hpp"
#include "sim/math/random.hpp"

namespace kirkwood::tests {

/// What a link does to datagrams, in each direction.
struct LinkQuality {
  protocol::Time latency{};
  protocol::Time jitter{};  ///< The delay varies by up to this, either way.
  double loss = 0;          ///< Fractions of all datagrams.
  double duplication = 0;
  double corruption = 0;
  /// Limits with IPv4 and UDP headers, or 0 for none. Clients at one IP address share them.
  double down_kbps = 0;
  double up_kbps = 0;
  std::size_t queue_bytes = protocol::Bottleneck::kUsualQueueBytes;  ///< In front of each limit.
};

/// A round trip of 150 ms that loses one datagram in twenty each way.
constexpr LinkQuality kPoorLink{
    .latency = std::chrono::milliseconds(75), .jitter = std::chrono::milliseconds(5), .loss = 0.05};

struct Datagram {
  bool to_server = false;
  protocol::Address client;
  std::size_t size = 0;
  std::array<std::uint8_t, protocol::kMaxDatagramBytes> storage{};

  protocol::Bytes bytes() const { return {storage.data(), size}; }
};

/// Datagrams on their way between one server and its clients. Seeded, and it allocates only when
/// more are under way than ever before.
class Network {
 public:
  explicit Network(std::uint64_t seed);

  void send(bool to_server, const protocol::Address& client, protocol::Bytes bytes,
            const LinkQuality& quality, protocol::Time now);

  protocol::Time next_arrival() const;
  /// Removes the datagram that arrives next.
  Datagram take();

 private:
  struct Arrival {
    protocol::Time time;
    std::uint64_t order;
    std::size_t slot;
    auto operator<=>(const Arrival&) const = default;
  };

  struct SlowLink {
    protocol::Ip client;
    bool to_server;
    protocol::Bottleneck bottleneck;
  };

  std::optional<protocol::Time> queueing(bool to_server, const protocol::Ip& client,
                                         std::size_t bytes, const LinkQuality& quality,
                                         protocol::Time now);

  std::vector<SlowLink> slow_links_;
  std::uint64_t random_state_;
  std::uint64_t sent_ = 0;
  std::vector<Arrival> arrivals_;  ///< A heap, soonest first.
  std::vector<Datagram> slots_;
  std::vector<std::size_t> free_slots_;
};

}  // namespace kirkwood::tests
