#pragma once

// Interest management: a client is told only of the bodies near its ships. Each slot has flags that
// say what the client knows of it, and a priority queue holds the bodies that it must hear about. A
// lost update simply puts its body back in the queue.

#include <vector>

#include "protocol/net/limits.hpp"
#include "protocol/replication/change_tracker.hpp"
#include "protocol/replication/viewpoint.hpp"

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
///
/// A body that steers is queued only when `DeadReckoning` says that it has strayed. Coarse updates,
/// and asteroids that are out of sight, are not due at once: they take the room that a datagram has
/// to spare, which evens out bursts that would each need another.
class Interest {
 public:
  explicit Interest(const sim::Capacities& most);

  /// The client has forgotten every body.
  void reset();

  /// Once per snapshot tick. The client sees from `eyes`, and is sent its `own` ships separately.
  /// The first eyes are at those ships, in order.
  /// Without `near_first` nothing jumps the queue, which gives far bodies their turn.
  void refresh(const ChangeTracker& tracker, std::span<const sim::Position> eyes,
               std::span<const sim::SeatId> own, bool near_first);

  /// After `refresh`: offers the updates that are due, most urgent first, until `send` refuses one.
  void drain(sim::FunctionRef<bool(Update)> send);
  /// Those that should not wait for the next snapshot.
  std::size_t updates_waiting() const { return queue_.size() - deferred_; }

  /// Whether the client sees so many ships that it gets less detail of the far ones.
  bool in_crowd() const;

  /// Starts to fetch what `refresh` will read.
  void prefetch() const;

  /// An update did not arrive.
  void lost(Update update);

 private:
  // What is known of a slot. A ghost is a body that the client has, and the world no longer does.
  static constexpr std::uint8_t kWanted = 1;    ///< The client has its body, or will be sent it.
  static constexpr std::uint8_t kOutdated = 2;  ///< A move is not enough: send it whole, or remove.
  static constexpr std::uint8_t kQueued = 4;
  static constexpr std::uint8_t kListed = 8;  ///< In `asteroids_`.
  static constexpr std::uint8_t kGhost = 16;  ///< The client still has the slot's last occupant.

  /// Updates that are not yet due rank from here on, after all that are.
  static constexpr float kDeferredRank = 1e7F;

  struct Queued {
    EntityKey key;
    std::uint16_t waited_ticks = 0;
    bool is_near = false;  ///< As last measured. A ghost may be anywhere, so it counts as near.
    std::uint8_t defer_ticks = 0;  ///< It is not due until it has waited this long.
    float delay = 0;               ///< For its distance and kind, as last measured.
    float rank = 0;                ///< Lower goes sooner.

    bool is_deferred() const { return rank >= kDeferredRank; }
    bool operator<(const Queued& other) const { return rank > other.rank; }
  };
  struct Observer;

  std::uint8_t& flags(EntityKey key) { return flags_[key.pool()][key.slot()]; }
  void enqueue(EntityKey key, std::uint8_t extra_flags);
  bool reconsider(const Observer& observer, EntityKey key);
  bool needs_update(const Observer& observer, EntityKey key);
  void take_changes(const Observer& observer);
  bool survey_due(const Observer& observer) const;
  void prefetch_asteroid(const sim::Asteroids& asteroids, sim::Slot slot);
  void survey_asteroids(const Observer& observer);
  void measure(const Observer& observer, Queued& queued);
  void rank_queue(const Observer& observer, bool near_first);

  /// For the pools that `DeadReckoning` follows: the tick at which each body was last queued.
  sim::PerPool<std::vector<sim::Tick>> told_at_;
  sim::PerPool<std::vector<std::uint8_t>> flags_;
  sim::BoundedList<sim::Slot> asteroids_;  ///< All that are wanted, and some that were.
  sim::BoundedList<Queued> queue_;         ///< A heap by urgency, after a `refresh`.
  std::size_t ships_in_view_ = 0;          ///< As of the last `refresh`.
  std::size_t deferred_ = 0;               ///< How many in the queue are not yet due.
  sim::BoundedList<SurveyZone> surveyed_{kMaxSeatsPerClient + 1};
  sim::Tick surveyed_at_ = 0;
  sim::Tick ranked_at_ = 0;
  bool delays_stale_ = false;  ///< Those of the queued asteroids.
};

}  // namespace kirkwood::protocol
