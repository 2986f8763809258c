#include "protocol/replication/replicator.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/prefetch.hpp"

namespace kirkwood::protocol {
namespace {

constexpr std::size_t kIpAndUdpBytes = 48;  // with IPv6
constexpr std::size_t kFramingBytes = kIpAndUdpBytes + kSealedOverheadBytes;
/// Room for four own ships and a segment. Sixty a second still fit the whole budget.
constexpr std::size_t kFullSizedBytes = 900;
static_assert((kFullSizedBytes + kFramingBytes) * sim::kTicksPerSecond <= kSeatBytesPerSecond);
/// A snapshot with less room than this, after the own ships, is not worth its headers.
constexpr std::size_t kLeastContentBytes = 300;
/// Whatever the budget, the own ships and the input's timing go out this often.
constexpr sim::Tick kHeartbeatTicks = 12;
constexpr double kLeastBurstS = 0.05;
/// Effects that don't concern the client, in a snapshot that is short of bytes.
constexpr std::size_t kSparingEffects = 2;
/// In a crowd, the sparks of others' hits and bumps are sent from this far.
constexpr float kCrowdSparkRangeM = 100;
/// In one snapshot of this many, near bodies don't jump the queue.
constexpr std::uint32_t kFarTurn = 4;
constexpr float kRoundTripSmoothing = 1.0F / 32;

bool is_spark(sim::EventKind kind) {
  using enum sim::EventKind;
  return kind == AsteroidHit || kind == ShipHit || kind == ShipBumped;
}

/// Seats that fly apart each bring their own asteroids into view, so each has its own share.
constexpr std::size_t shares(std::size_t seats) {
  return std::max<std::size_t>(seats, 1);
}

constexpr std::size_t most_datagrams(std::size_t seats) {
  return 2 * shares(seats) + 1;
}
static_assert(most_datagrams(kMaxSeatsPerClient) == kMaxDatagramsPerSnapshot);

double most_burst_bytes(std::size_t seats) {
  return static_cast<double>(most_datagrams(seats) * (kMaxDatagramBytes + kIpAndUdpBytes));
}

double most_bytes_per_s(std::size_t seats) {
  return kSeatBytesPerSecond * static_cast<double>(shares(seats));
}

}  // namespace

Replicator::Replicator(const sim::Capacities& capacities)
    : congestion_(most_bytes_per_s(0)),
      state_writer_(capacities.ships),
      interest_(capacities),
      budget_(most_burst_bytes(0), most_bytes_per_s(0)) {}

void Replicator::welcome(ChangeTracker& tracker, std::string_view room,
                         std::span<const sim::SeatId> seats) {
  for (const sim::SeatId seat : seats) seats_.push(seat);
  congestion_ = CongestionControl(most_bytes_per_s(seats.size()));
  tick_ = sent_at_ = tracker.world().tick();
  budget_ = TokenBucket(most_burst_bytes(seats.size()), most_bytes_per_s(seats.size()));
  state_writer_.welcome(tracker, room, seats);
}

void Replicator::note_timing(InputTiming timing) {
  timing_ = timing;
  const std::uint32_t spacing = timing.tick - std::exchange(reported_tick_, timing.tick);
  if (spacing > 0) congestion_.note_report_delay(duration_of_ticks(spacing - 1));
}

void Replicator::acknowledge(Acks acks) {
  // A client never applies a snapshot after a newer one, so what it has passed over is lost.
  while (acks.bits != 0 && oldest_ < end_) {
    const Sent& sent = in_flight_[oldest_ % kMaxSnapshotsInFlight];
    const auto age = static_cast<std::int32_t>(acks.newest - sent.counter);
    if (age < 0) break;
    settle_oldest(age < 32 && (acks.bits >> age & 1) != 0);
    if (age > 0) continue;
    const sim::Tick left = widen(sent.tick, tick_);
    const sim::Tick returned = report_arrival_tick();
    congestion_.note_round_trip(duration_of_ticks(left), duration_of_ticks(returned));
    const float share = round_trip_ticks_ == 0 ? 1 : kRoundTripSmoothing;
    round_trip_ticks_ += (static_cast<float>(returned - left) - round_trip_ticks_) * share;
  }
}

Time Replicator::round_trip() const {
  // On average an acknowledgement waits half a tick for a report, and that half a tick to be read.
  const std::chrono::duration<float> seconds(std::max(round_trip_ticks_ - 1, 0.0F) *
                                             sim::kTickSeconds);
  return std::chrono::round<Time>(seconds);
}

/// It is after the last snapshot and within a second of it, whatever the client claims.
sim::Tick Replicator::report_arrival_tick() const {
  const sim::Tick stated = timing_ ? widen(timing_->arrival_tick(), tick_) : 0;
  return stated > tick_ && stated <= tick_ + sim::kTicksPerSecond ? stated : tick_ + 1;
}

void Replicator::prefetch_for_reports() const {
  sim::prefetch_before(*this, state_writer_);
}

void Replicator::prefetch_oldest_sent() const {
  if (oldest_ < end_) sim::prefetch(in_flight_[oldest_ % kMaxSnapshotsInFlight]);
}

void Replicator::prefetch_for_sending() const {
  const Sent& next = in_flight_[end_ % kMaxSnapshotsInFlight];
  sim::prefetch(next);
  sim::prefetch(next.kinds);
  for (const sim::SeatId& seat : seats_) sim::prefetch(seat);
  for (const sim::Position& eye : eyes_) sim::prefetch(eye);
  interest_.prefetch();
}

void Replicator::settle_oldest(bool delivered) {
  const Sent& sent = in_flight_[oldest_++ % kMaxSnapshotsInFlight];
  congestion_.note_settled(sent.bytes, delivered);
  lost_ += delivered ? 0 : 1;
  for (std::size_t i = 0; i < sent.segment_count; ++i) {
    state_writer_.stream().settle(sent.segments[i], delivered);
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
  if (seats_.empty() && free_eye_) {
    eyes_.push(*free_eye_);
    return;
  }
  sim::Slot watched = watched_;
  if (!ships.is_live(watched)) watched = *ships.live();
  eyes_.push(ships.is_live(watched) ? ships.position[watched] : sim::Position{});
}

bool Replicator::concerns_us(const sim::Event& event) const {
  return std::any_of(seats_.begin(), seats_.end(),
                     [&](sim::SeatId seat) { return event.seat == seat || event.victim == seat; });
}

void Replicator::keep_own_effects(const ChangeTracker& tracker) {
  for (const sim::Event& event : tracker.events()) {
    if (!sim::is_announcement(event.kind) && concerns_us(event)) own_effects_.push(event);
  }
}

void Replicator::add_effects(const ChangeTracker& tracker, SnapshotBuilder& snapshot) {
  own_effects_.remove_if([&](const sim::Event& event) { return snapshot.add_effect(event); });
  const float sight_m = short_of_bytes_ ? kNearM : tracker.sight_range_m();
  const float spark_range_m = interest_.in_crowd() ? std::min(sight_m, kCrowdSparkRangeM) : sight_m;
  std::size_t spare = short_of_bytes_ ? kSparingEffects : kMaxEffectsPerSnapshot;
  for (const sim::Event& event : tracker.events()) {
    if (sim::is_announcement(event.kind) || concerns_us(event)) continue;
    const float range_m = is_spark(event.kind) ? spark_range_m : sight_m;
    const bool in_range = std::any_of(eyes_.begin(), eyes_.end(), [&](sim::Position eye) {
      return tracker.world().space().within(eye, event.position, range_m);
    });
    if (in_range && (!snapshot.add_effect(event) || --spare == 0)) return;
  }
}

void Replicator::fill(const ChangeTracker& tracker, SnapshotBuilder& snapshot, bool first,
                      Sent& sent) {
  for (const sim::SeatId seat : seats_) {
    if (staged_ && tracker.world().ships.is_flying(seat)) snapshot.add_own_ship(seat);
  }
  while (const std::optional<std::uint64_t> segment =
             snapshot.add_segment(state_writer_.stream())) {
    sent.segments[sent.segment_count++] = *segment;
  }
  if (!staged_) return;
  if (first) add_effects(tracker, snapshot);
  interest_.drain([&](Update update) {
    if (sent.update_count == kMaxUpdatesPerSnapshot || !snapshot.add_update(update)) return false;
    sent.keys[sent.update_count] = update.key;
    sent.kinds[sent.update_count++] = update.kind;
    return true;
  });
}

/// Brings the budget to `tick`, at the rate that the link can take.
void Replicator::follow_link(sim::Tick tick) {
  const double rate = bytes_per_s();
  // A burst is a queue on a slow link, so it is just one useful snapshot and the time since the
  // last.
  const double interval_s = std::max(to_seconds(duration_of_ticks(tick - tick_)), kLeastBurstS);
  const auto useful =
      static_cast<double>(kFramingBytes + SnapshotBuilder::bare_bytes(seats_.size()) +
                          SnapshotBuilder::segment_bytes());
  const double burst = std::min(useful + rate * interval_s, most_burst_bytes(seats_.size()));
  budget_.change(burst, rate, duration_of_ticks(tick_));
  tick_ = tick;
  short_of_bytes_ = affordable_bytes() < kFullSizedBytes;
}

/// The plaintext that one more datagram may have now.
double Replicator::affordable_bytes() const {
  if (congestion_.window_is_full()) return 0;
  return budget_.available(duration_of_ticks(tick_)) - kFramingBytes;
}

void Replicator::send_datagram(const ChangeTracker& tracker, Builder& builder, Sealer& sealer,
                               double most_bytes, bool first, sim::FunctionRef<void(Bytes)> emit) {
  SnapshotBuilder snapshot(tracker, std::min(static_cast<std::size_t>(most_bytes), kMaxPlainBytes),
                           eyes_.empty() ? sim::Position{} : eyes_[0]);
  Sent& sent = in_flight_[end_++ % kMaxSnapshotsInFlight];
  sent.counter = static_cast<std::uint32_t>(sealer.counter());
  sent.tick = static_cast<std::uint32_t>(tick_);
  sent.update_count = sent.segment_count = 0;
  fill(tracker, snapshot, first, sent);
  const Bytes plain =
      snapshot.finish(builder, std::exchange(timing_, std::nullopt), interest_.updates_waiting());
  DatagramBuffer buffer;
  const Bytes datagram = sealer.seal(plain, buffer);
  sent.bytes = static_cast<std::uint16_t>(datagram.size() + kIpAndUdpBytes);
  budget_.spend(sent.bytes, duration_of_ticks(tick_));
  congestion_.note_sent(sent.bytes);
  sent_at_ = tick_;
  emit(datagram);
}

void Replicator::send(const ChangeTracker& tracker, Builder& builder, Sealer& sealer,
                      sim::FunctionRef<void(Bytes)> emit) {
  const sim::World& world = tracker.world();
  const std::size_t most = most_datagrams(seats_.size());
  while (end_ - oldest_ + most > in_flight_.size()) settle_oldest(false);
  follow_link(world.tick());
  state_writer_.update(tracker, builder, short_of_bytes_ || interest_.in_crowd());
  if (std::exchange(staged_, state_writer_.is_staged(world)) && !staged_) {
    interest_.reset();
    own_effects_.clear();
  }
  if (staged_) {
    find_eyes(world);
    interest_.refresh(tracker, eyes_.span(), seats_.span(), snapshots_ % kFarTurn != 0);
    keep_own_effects(tracker);
  }

  const auto bare = static_cast<double>(SnapshotBuilder::bare_bytes(seats_.size()));
  const std::size_t content =
      state_writer_.stream().has_unsent() ? SnapshotBuilder::segment_bytes() : kLeastContentBytes;
  if (affordable_bytes() < bare + static_cast<double>(content)) {
    if (tick_ - sent_at_ >= kHeartbeatTicks)
      send_datagram(tracker, builder, sealer, bare, true, emit);
    return;
  }
  ++snapshots_;
  for (std::size_t i = 0; i < most; ++i) {
    send_datagram(tracker, builder, sealer, affordable_bytes(), i == 0, emit);
    const bool more = state_writer_.stream().has_unsent() || interest_.updates_waiting() > 0;
    if (!more || affordable_bytes() < kFullSizedBytes) return;
  }
}

}  // namespace kirkwood::protocol
