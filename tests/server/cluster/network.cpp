#include "tests/server/cluster/network.hpp"

#include <algorithm>
#include <functional>

#include "sim/base/assert.hpp"

namespace kirkwood::tests {

Network::Network(std::uint64_t seed) : random_state_(seed) {
  constexpr std::size_t kUsualMost = 4096;
  arrivals_.reserve(kUsualMost);
  slots_.reserve(kUsualMost);
  free_slots_.reserve(kUsualMost);
  slow_links_.reserve(kUsualMost);
}

std::optional<protocol::Time> Network::queueing(bool to_server, const protocol::Ip& client,
                                                std::size_t bytes, const LinkQuality& quality,
                                                protocol::Time now) {
  const double kbps = to_server ? quality.up_kbps : quality.down_kbps;
  auto link = std::ranges::find_if(slow_links_, [&](const SlowLink& each) {
    return each.client == client && each.to_server == to_server;
  });
  if (link == slow_links_.end()) {
    if (kbps == 0) return protocol::Time::zero();
    link = slow_links_.insert(link, {client, to_server, {}});
  }
  return link->bottleneck.pass(bytes, kbps, quality.queue_bytes, now);
}

void Network::send(bool to_server, const protocol::Address& client, protocol::Bytes bytes,
                   const LinkQuality& quality, protocol::Time now) {
  KIRKWOOD_ASSERT(bytes.size() <= protocol::kMaxDatagramBytes);
  const std::optional<protocol::Time> queued =
      queueing(to_server, client.ip, bytes.size(), quality, now);
  if (!queued) return;
  sim::Random random(random_state_);
  for (int copies = random.fraction() < quality.duplication ? 2 : 1; copies > 0; --copies) {
    if (random.fraction() < quality.loss) continue;
    if (free_slots_.empty()) {
      free_slots_.push_back(slots_.size());
      slots_.emplace_back();
    }
    const std::size_t slot = free_slots_.back();
    free_slots_.pop_back();
    Datagram& datagram = slots_[slot];
    datagram.to_server = to_server;
    datagram.client = client;
    datagram.size = bytes.size();
    std::copy(bytes.begin(), bytes.end(), datagram.storage.begin());
    if (random.fraction() < quality.corruption) {
      const std::uint32_t bit = random.below(8 * bytes.size());
      datagram.storage[bit / 8] ^= 1U << (bit % 8);
    }
    const auto jitter =
        std::chrono::duration_cast<protocol::Time>(quality.jitter * double{random.around_zero(1)});
    arrivals_.push_back(
        {now + *queued + std::max(protocol::Time(0), quality.latency + jitter), sent_++, slot});
    std::push_heap(arrivals_.begin(), arrivals_.end(), std::greater());
  }
}

protocol::Time Network::next_arrival() const {
  return arrivals_.empty() ? protocol::kNever : arrivals_.front().time;
}

Datagram Network::take() {
  std::pop_heap(arrivals_.begin(), arrivals_.end(), std::greater());
  free_slots_.push_back(arrivals_.back().slot);
  arrivals_.pop_back();
  return slots_[free_slots_.back()];
}

}  // namespace kirkwood::tests
