#include "client/net/network_simulator.hpp"

#include <algorithm>
#include <functional>

#include "sim/math/random.hpp"

namespace kirkwood::client {
namespace {

using protocol::Time;

constexpr double kDatagramsPerSecond = 512;
constexpr std::size_t kBurstDatagrams = 64;
constexpr std::size_t kQueueBytes = protocol::Bottleneck::kUsualQueueBytes;

std::size_t capacity_for(const LinkQuality& quality) {
  const double longest_s = protocol::to_seconds(quality.latency + quality.jitter);
  const std::size_t queued =
      quality.bandwidth_kbps > 0 ? kQueueBytes / protocol::Bottleneck::kIpv4AndUdpBytes : 0;
  if (longest_s <= 0) return queued;
  return queued + kBurstDatagrams + static_cast<std::size_t>(longest_s * kDatagramsPerSecond);
}

}  // namespace

NetworkSimulator::NetworkSimulator(const LinkQuality& quality, std::uint64_t seed)
    : quality_(quality),
      random_(seed),
      capacity_(capacity_for(quality)),
      slots_(std::make_unique_for_overwrite<Slot[]>(capacity_)) {
  queue_.reserve(capacity_);
  for (std::size_t slot = 0; slot < capacity_; ++slot) free_slots_.push_back(slot);
}

void NetworkSimulator::send(protocol::Bytes datagram, Time now, Deliver deliver) {
  sim::Random random(random_);
  if (datagram.size() > protocol::kMaxDatagramBytes) return;
  const std::optional<Time> queued =
      bottleneck_.pass(datagram.size(), quality_.bandwidth_kbps, kQueueBytes, now);
  if (!queued || random.fraction() < quality_.loss) return;
  for (int copies = random.fraction() < quality_.duplication ? 2 : 1; copies > 0; --copies) {
    if (capacity_ == 0) {
      deliver(datagram);
      continue;
    }
    const auto wobble = std::chrono::duration_cast<Time>(quality_.jitter * random.around_zero(1));
    enqueue(datagram, now + *queued + std::max(Time::zero(), quality_.latency + wobble));
  }
}

void NetworkSimulator::enqueue(protocol::Bytes datagram, Time due) {
  if (free_slots_.empty()) return;
  const std::size_t slot = free_slots_.back();
  free_slots_.pop_back();
  std::ranges::copy(datagram, slots_[slot].begin());
  queue_.push_back({due, queued_count_++, slot, datagram.size()});
  std::ranges::push_heap(queue_, std::greater{});
}

void NetworkSimulator::deliver_due(Time now, Deliver deliver) {
  while (!queue_.empty() && queue_.front().due <= now) {
    std::ranges::pop_heap(queue_, std::greater{});
    const Queued arrived = queue_.back();
    queue_.pop_back();
    deliver(protocol::Bytes(slots_[arrived.slot].data(), arrived.size_bytes));
    free_slots_.push_back(arrived.slot);
  }
}

}  // namespace kirkwood::client
