#pragma once

// Interest management: a client is told only of the bodies near its ships. Each slot has flags that
// say what the client knows of it, and a priority queue holds the bodies that it must hear about. A
// lost update simply puts its body back in the queue.

#include <vector>

#include "protocol/net/limits.hpp"
#include "protocol/replication/change_tracker.hpp"

namespace kirkwood::protocol {

/// Snapshots that may be unacknowledged at once, and the updates that one may carry.
constexpr std::size_t kMaxSnapshotsInFlight = 256;
constexpr std::size_t kMaxUpdatesPerSnapshot = 48;

enum class UpdateKind : std::uint8_t { Whole, Move, Removal };

struct Update {
  EntityKey key;
  UpdateKind kind = UpdateKind::Whole;
};

/// Which bodies one client should have, and which of them it must be told about. It holds no
/// values: an update is always written from the world as it is then. Only making it allocates, and
/// its work follows what is in view, not the size of the world.
///
/// Updates go in order of distance over time waited, so all of them go in the end. That alone gives
/// no bound in a crowd, so those within `kNearM` that have waited a moment jump the queue.
class Interest {
 public:
  Interest(const sim::Capacities& most, ProtocolVersion version);

  /// The client has forgotten every body.
  void reset();

  /// Once per snapshot tick. The client sees from `eyes`, and is sent its `own` ships separately.
  /// Without `near_first` nothing jumps the queue, which gives far bodies their turn.
  void refresh(const ChangeTracker& tracker, std::span<const sim::Position> eyes,
               std::span<const sim::SeatId> own, bool near_first);

  /// After `refresh`: offers the updates that are due, most urgent first, until `send` refuses one.
  void drain(sim::FunctionRef<bool(Update)> send);
  std::size_t updates_waiting() const { return queue_.size(); }

  /// An update did not arrive.
  void lost(Update update);

 private:
  // What is known of a slot. A ghost is a body that the client has, and the world no longer does.
  static constexpr std::uint8_t kWanted = 1;    ///< The client has its body, or will be sent it.
  static constexpr std::uint8_t kOutdated = 2;  ///< A move is not enough: send it whole, or remove.
  static constexpr std::uint8_t kQueued = 4;
  static constexpr std::uint8_t kListed = 8;  ///< In `asteroids_`.
  static constexpr std::uint8_t kGhost = 16;  ///< The client still has the slot's last occupant.

  struct Queued {
    EntityKey key;
    std::uint16_t waited_ticks = 0;
    bool near = false;  ///< As last measured. A ghost may be anywhere, so it counts as near.
    float delay = 0;    ///< For its distance and kind, as last measured.
    float rank = 0;     ///< Lower goes sooner.

    bool operator<(const Queued& other) const { return rank > other.rank; }
  };
  struct Observer;

  std::uint8_t& flags(EntityKey key) { return flags_[key.pool()][key.slot()]; }
  void enqueue(EntityKey key, std::uint8_t extra_flags);
  bool reconsider(const Observer& observer, EntityKey key);
  void take_changes(const Observer& observer);
  bool survey_due(const Observer& observer) const;
  void prefetch_asteroid(const sim::Asteroids& asteroids, sim::Slot slot);
  void survey_asteroids(const Observer& observer);
  void measure(const Observer& observer, Queued& queued);
  void rank_queue(const Observer& observer, bool near_first);

  sim::PerPool<std::vector<std::uint8_t>> flags_;  ///< Empty for a pool that it is not sent.
  sim::BoundedList<sim::Slot> asteroids_;          ///< All that are wanted, and some that were.
  sim::BoundedList<Queued> queue_;                 ///< A heap by urgency, after a `refresh`.
  sim::BoundedList<sim::Position> surveyed_from_{kMaxSeatsPerClient + 1};
  sim::Tick surveyed_at_ = 0;
  sim::Tick ranked_at_ = 0;
  bool delays_stale_ = false;  ///< Those of the queued asteroids.
};

}  // namespace kirkwood::protocol
