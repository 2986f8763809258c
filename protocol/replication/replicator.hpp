#pragma once

#include "protocol/net/token_bucket.hpp"
#include "protocol/replication/bulletin.hpp"
#include "protocol/replication/draft.hpp"
#include "protocol/secure/channel.hpp"
#include "protocol/wire/report.hpp"

namespace kirkwood::protocol {

/// The server's end of one client's replication: writes its snapshots within its byte budget, and
/// sends again, in its newest state, whatever acknowledgements show to be lost.
/// Only making it allocates; after that it belongs to its room's thread.
class Replicator {
 public:
  explicit Replicator(const sim::Capacities& capacities);

  /// Once, before the first `send`.
  void welcome(Broadcast& broadcast, std::string_view room, std::span<const sim::SeatId> seats);

  /// From a client's newest report.
  void acknowledge(Acks acks);
  void watch(sim::SeatId seat) { watched_ = seat; }
  void note_timing(InputTiming timing) { timing_ = timing; }

  /// Starts to fetch what `acknowledge` and `send` will read.
  void prefetch() const;

  /// Emits this tick's datagrams: one, or a few while there is much to catch up on.
  /// It must see every prepared broadcast.
  void send(Broadcast& broadcast, Sealer& sealer, sim::FunctionRef<void(Bytes)> emit);

 private:
  struct Sent {
    std::uint32_t counter = 0;
    std::uint8_t update_count = 0;
    std::uint8_t segment_count = 0;
    std::array<std::uint64_t, kMaxSegmentsPerSnapshot> segments{};
    std::array<EntityKey, kMaxUpdatesPerSnapshot> keys{};
    std::array<UpdateKind, kMaxUpdatesPerSnapshot> kinds{};
  };

  void find_eyes(const sim::World& world);
  void add_effects(const Broadcast& broadcast, Draft& draft) const;
  void fill(Broadcast& broadcast, Draft& draft, bool first, Sent& sent);
  void settle_oldest(bool delivered);

  Bulletin bulletin_;
  Interest interest_;
  bool staged_ = false;
  sim::BoundedList<sim::SeatId> seats_{kMaxSeatsPerClient};
  sim::SeatId watched_ = sim::kNoSeat;
  sim::BoundedList<sim::Position> eyes_{kMaxSeatsPerClient + 1};
  std::optional<InputTiming> timing_;
  TokenBucket budget_;

  std::vector<Sent> in_flight_ = std::vector<Sent>(kMaxSnapshotsInFlight);
  std::uint64_t oldest_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace kirkwood::protocol
