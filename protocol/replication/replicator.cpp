#include "protocol/replication/replicator.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/prefetch.hpp"

namespace kirkwood::protocol {
namespace {

constexpr std::size_t kIpAndUdpBytes = 48;  // with IPv6
constexpr std::size_t kFramingBytes = kIpAndUdpBytes + kSealedOverheadBytes;
/// Room for four own ships and a segment. Sixty a second still fit the budget.
constexpr std::size_t kLeastPlainBytes = 900;
static_assert((kLeastPlainBytes + kFramingBytes) * sim::kTicksPerSecond <= kSeatBytesPerSecond);

/// Seats that fly apart each bring their own asteroids into view, so each has its own share.
std::size_t shares(std::size_t seats) {
  return std::max<std::size_t>(seats, 1);
}

std::size_t most_datagrams(std::size_t seats) {
  return 2 * shares(seats) + 1;
}

TokenBucket budget_for(std::size_t seats) {
  return {static_cast<double>(most_datagrams(seats) * (kMaxDatagramBytes + kIpAndUdpBytes)),
          kSeatBytesPerSecond * static_cast<double>(shares(seats))};
}

}  // namespace

Replicator::Replicator(const sim::Capacities& capacities)
    : bulletin_(capacities.ships), interest_(capacities), budget_(budget_for(0)) {}

void Replicator::welcome(Broadcast& broadcast, std::string_view room,
                         std::span<const sim::SeatId> seats) {
  for (const sim::SeatId seat : seats) seats_.push(seat);
  budget_ = budget_for(seats.size());
  bulletin_.welcome(broadcast, room, seats);
}

void Replicator::acknowledge(Acks acks) {
  // A client never applies a snapshot after a newer one, so what it has passed over is lost.
  while (acks.bits != 0 && oldest_ < end_) {
    const auto age =
        static_cast<std::int32_t>(acks.newest - in_flight_[oldest_ % in_flight_.size()].counter);
    if (age < 0) break;
    settle_oldest(age < 32 && (acks.bits >> age & 1) != 0);
  }
}

void Replicator::prefetch() const {
  sim::prefetch(in_flight_[oldest_ % in_flight_.size()]);
  sim::prefetch_bytes(in_flight_[end_ % in_flight_.size()]);
  for (const sim::SeatId& seat : seats_) sim::prefetch(seat);
  for (const sim::Position& eye : eyes_) sim::prefetch(eye);
}

void Replicator::settle_oldest(bool delivered) {
  const Sent& sent = in_flight_[oldest_++ % in_flight_.size()];
  for (std::size_t i = 0; i < sent.segment_count; ++i) {
    bulletin_.stream().settle(sent.segments[i], delivered);
  }
  for (std::size_t i = 0; i < sent.update_count && !delivered && staged_; ++i) {
    interest_.lost({sent.keys[i], sent.kinds[i]});
  }
}

void Replicator::find_eyes(const sim::World& world) {
  const sim::Ships& ships = world.ships;
  eyes_.clear();
  bool watching = seats_.empty();
  for (const sim::SeatId seat : seats_) {
    eyes_.push(ships.position[seat]);
    watching = watching || ships.status[seat] == sim::ShipStatus::Out;
  }
  if (!watching) return;
  sim::Slot watched = watched_;
  if (!ships.is_live(watched)) watched = *ships.live();
  eyes_.push(ships.is_live(watched) ? ships.position[watched] : sim::Position{});
}

void Replicator::add_effects(const Broadcast& broadcast, Draft& draft) const {
  const auto concerns_us = [&](const sim::Event& event) {
    return std::any_of(seats_.begin(), seats_.end(), [&](sim::SeatId seat) {
      return event.seat == seat || event.victim == seat;
    });
  };
  const auto in_sight = [&](const sim::Event& event) {
    return std::any_of(eyes_.begin(), eyes_.end(), [&](sim::Position eye) {
      return broadcast.world().space().within(eye, event.position, broadcast.sight_range_m());
    });
  };
  for (const bool ours : {true, false}) {
    for (const sim::Event& event : broadcast.events()) {
      if (sim::is_announcement(event.kind) || concerns_us(event) != ours) continue;
      if ((ours || in_sight(event)) && !draft.add_effect(event)) return;
    }
  }
}

void Replicator::fill(Broadcast& broadcast, Draft& draft, bool first, Sent& sent) {
  for (const sim::SeatId seat : seats_) {
    if (staged_ && broadcast.world().ships.is_flying(seat)) draft.add_own_ship(seat);
  }
  while (const std::optional<std::uint64_t> segment = draft.add_segment(bulletin_.stream())) {
    sent.segments[sent.segment_count++] = *segment;
  }
  if (!staged_) return;
  if (first) add_effects(broadcast, draft);
  interest_.drain([&](Update update) {
    if (sent.update_count == kMaxUpdatesPerSnapshot || !draft.add_update(update)) return false;
    sent.keys[sent.update_count] = update.key;
    sent.kinds[sent.update_count++] = update.kind;
    return true;
  });
}

void Replicator::send(Broadcast& broadcast, Sealer& sealer, sim::FunctionRef<void(Bytes)> emit) {
  const sim::World& world = broadcast.world();
  const Time now = duration_of_ticks(world.tick());
  const std::size_t most = most_datagrams(seats_.size());
  while (end_ - oldest_ + most > in_flight_.size()) settle_oldest(false);
  bulletin_.update(broadcast);
  if (std::exchange(staged_, bulletin_.is_staged(world)) && !staged_) interest_.reset();
  if (staged_) {
    find_eyes(world);
    interest_.refresh(broadcast, eyes_.span(), seats_.span());
  }

  for (std::size_t i = 0; i < most; ++i) {
    const double affordable = budget_.available(now) - kFramingBytes;
    const bool more = bulletin_.stream().has_unsent() || interest_.has_updates();
    if (i > 0 && (!more || affordable < kLeastPlainBytes)) return;
    Draft draft(broadcast, static_cast<std::size_t>(
                               std::clamp<double>(affordable, kLeastPlainBytes, kMaxPlainBytes)));
    Sent& sent = in_flight_[end_++ % in_flight_.size()];
    sent.counter = static_cast<std::uint32_t>(sealer.counter());
    sent.update_count = sent.segment_count = 0;
    fill(broadcast, draft, i == 0, sent);
    DatagramBuffer buffer;
    const Bytes datagram = sealer.seal(draft.finish(std::exchange(timing_, std::nullopt)), buffer);
    budget_.spend(static_cast<double>(datagram.size() + kIpAndUdpBytes), now);
    emit(datagram);
  }
}

}  // namespace kirkwood::protocol
