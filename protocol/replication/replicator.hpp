#pragma once

// Keeps one client up to date over a link that loses datagrams. Each snapshot is filled from the
// client's `Interest` and its reliable stream, and a record is kept of what it held. When the
// acknowledgements show that one was lost, its contents are queued again.

#include "protocol/net/token_bucket.hpp"
#include "protocol/replication/congestion_control.hpp"
#include "protocol/replication/reliable_state_writer.hpp"
#include "protocol/replication/snapshot_builder.hpp"
#include "protocol/secure/channel.hpp"
#include "protocol/wire/report.hpp"

namespace kirkwood::protocol {

constexpr std::size_t kMaxDatagramsPerSnapshot = 2 * kMaxSeatsPerClient + 1;

/// The server's end of one client's replication: writes its snapshots within its byte budget, and
/// sends again, in its newest state, whatever acknowledgements show to be lost.
///
/// The budget follows the client's link. When it is short, snapshots get smaller, and then fewer,
/// so that headers and own ships never take most of it. The world's tick is its only clock.
/// Only making it allocates; after that it belongs to its room's thread.
class Replicator {
 public:
  explicit Replicator(const sim::Capacities& capacities);

  /// Once, before the first `send`.
  void welcome(ChangeTracker& tracker, std::string_view room, std::span<const sim::SeatId> seats);

  /// From a client's newest report. Its timing goes first, since that dates the acknowledgements.
  void note_timing(InputTiming timing);
  void acknowledge(Acks acks);
  /// Whose surroundings to send while the client has no ship in play. An `eye` counts only for a
  /// spectator, and then replaces the seat.
  void watch(sim::SeatId seat, std::optional<sim::Position> eye = {}) {
    watched_ = seat;
    free_eye_ = eye;
  }

  /// Adds a message about the room to the reliable stream. False if it cannot take one now.
  bool offer(Bytes message) { return state_writer_.offer(message); }
  /// Smoothed, and good to about half a tick.
  Time round_trip() const;
  /// The datagrams whose fate is known so far, and those of them that were lost. Both wrap.
  std::uint32_t settled_datagrams() const { return static_cast<std::uint32_t>(oldest_); }
  std::uint32_t lost_datagrams() const { return lost_; }
  /// The client's budget, which is less than its limit on a slow link.
  double bytes_per_s() const { return congestion_.bytes_per_s(); }

  /// These start to fetch what later calls will read. The last two read the object itself.
  void prefetch_for_reports() const;
  void prefetch_oldest_sent() const;
  void prefetch_for_sending() const;

  /// Emits this tick's datagrams: one, a few while there is much to catch up on, or perhaps none on
  /// a slow link. It must see every prepared tracker. `builder` is working space.
  void send(const ChangeTracker& tracker, Builder& builder, Sealer& sealer,
            sim::FunctionRef<void(Bytes)> emit);

 private:
  struct Sent {
    std::uint32_t counter = 0;
    std::uint32_t tick = 0;
    std::uint16_t bytes = 0;  ///< With IP and UDP headers.
    std::uint8_t update_count = 0;
    std::uint8_t segment_count = 0;
    std::array<std::uint64_t, kMaxSegmentsPerSnapshot> segments{};
    std::array<EntityKey, kMaxUpdatesPerSnapshot> keys{};
    std::array<UpdateKind, kMaxUpdatesPerSnapshot> kinds{};
  };

  void find_eyes(const sim::World& world);
  bool concerns_us(const sim::Event& event) const;
  void keep_own_effects(const ChangeTracker& tracker);
  void add_effects(const ChangeTracker& tracker, SnapshotBuilder& snapshot);
  void fill(const ChangeTracker& tracker, SnapshotBuilder& snapshot, bool first, Sent& sent);
  void follow_link(sim::Tick tick);
  double affordable_bytes() const;
  void send_datagram(const ChangeTracker& tracker, Builder& builder, Sealer& sealer,
                     double most_bytes, bool first, sim::FunctionRef<void(Bytes)> emit);
  sim::Tick report_arrival_tick() const;
  void settle_oldest(bool delivered);

  // What every report needs comes first.
  std::vector<Sent> in_flight_ = std::vector<Sent>(kMaxSnapshotsInFlight);
  std::uint64_t oldest_ = 0;
  std::uint64_t end_ = 0;
  sim::Tick tick_ = 0;  ///< Of the last `send`.
  std::optional<InputTiming> timing_;
  std::uint32_t reported_tick_ = 0;  ///< Of the newest report.
  std::optional<sim::Position> free_eye_;
  sim::SeatId watched_ = sim::kNoSeat;
  bool staged_ = false;
  float round_trip_ticks_ = 0;  ///< 0 until it has been measured.
  std::uint32_t lost_ = 0;
  CongestionControl congestion_;

  ReliableStateWriter state_writer_;
  Interest interest_;
  sim::BoundedList<sim::SeatId> seats_{kMaxSeatsPerClient};
  sim::BoundedList<sim::Position> eyes_{kMaxSeatsPerClient + 1};
  /// Those that concern the client's ships, kept through ticks for which nothing is sent.
  sim::Events own_effects_{kMaxEffectsPerSnapshot};

  TokenBucket budget_;
  bool short_of_bytes_ = false;  ///< This tick's budget is below that of a full-sized snapshot.
  sim::Tick sent_at_ = 0;        ///< Of the last `send` that emitted anything.
  std::uint32_t snapshots_ = 0;  ///< Those with room for updates.
};

}  // namespace kirkwood::protocol
