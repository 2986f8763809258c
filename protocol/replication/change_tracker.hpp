#pragma once

// The first step of replication, done once for a whole room. Most bodies fly straight, and a client
// can work out where those are. The tracker lists the few that were pushed, made or removed:
// asteroids from their pool's change log, and the others by their generations at the last snapshot.

#include <optional>
#include <vector>

#include "protocol/replication/dead_reckoning.hpp"
#include "protocol/view/view.hpp"
#include "protocol/wire/builder.hpp"
#include "protocol/wire/pool_table.hpp"
#include "sim/simulation.hpp"

namespace kirkwood::protocol {

/// The work of a snapshot that is the same for all of a room's clients: what changed since the
/// last one, what happened, and who plays. Only making it allocates.
class ChangeTracker {
 public:
  /// A body that is not where its last trajectory says.
  struct Change {
    EntityKey key;
    bool replaced;  ///< Its slot was freed or taken, rather than it being pushed or heated.
    sim::Position position{};  ///< Unless it was replaced.
  };

  /// The match's status in a form that stays the same while nothing happens.
  struct Status {
    MatchStatus match;  ///< Without `phase_ends` while the clock is stopped.
    std::optional<std::uint32_t> stopped_at_ticks;
    bool operator==(const Status&) const = default;
  };

  explicit ChangeTracker(sim::Simulation& simulation);

  /// After every step. `inputs` are those applied, by seat.
  void note_step(std::span<const sim::Input> inputs);
  /// Before, and after, the clients' snapshots of one tick are written.
  void prepare();
  void finish() { events_.clear(); }

  const sim::World& world() const { return simulation_.world(); }
  const sim::Physics& physics() const { return *physics_; }
  const sim::Bodies& pool(PoolId id) const { return *pools_[id]; }
  std::span<const Change> changes() const { return changes_.span(); }
  std::span<const sim::Event> events() const { return events_.span(); }
  const Status& status() const { return status_; }
  /// By seat. The players are without their scores, which change far more often.
  std::span<const Player> players() const { return players_; }
  std::span<const Score> scores() const { return scores_; }
  /// These rise whenever those two change.
  std::uint64_t seats_edition() const { return seats_edition_; }
  std::uint64_t scores_edition() const { return scores_edition_; }
  const sim::Input& input(sim::Slot seat) const { return inputs_[seat]; }
  const DeadReckoning& reckoning() const { return reckoning_; }

  /// The `Stage` message of the current level, and the sight range that it states.
  Bytes stage_message() const { return stages_[world().match.level()].message; }
  float sight_range_m() const { return stages_[world().match.level()].sight_range_m; }

  /// Working space for whatever the room's own thread writes.
  Builder& builder() { return builder_; }

 private:
  struct StageMessage {
    std::vector<std::uint8_t> message;
    float sight_range_m;
  };

  void read_change_log();
  void list_asteroid_changes();
  void find_replacements(PoolId id);
  void find_status();

  sim::Simulation& simulation_;
  const sim::Physics* physics_ = nullptr;
  sim::PerPool<const sim::Bodies*> pools_{};
  std::vector<StageMessage> stages_;

  // The world as of the last snapshot.
  sim::PerPool<std::vector<std::uint16_t>> generations_;
  std::uint32_t phase_ticks_ = 0;
  Status status_;

  // The asteroids that have changed since.
  sim::ChangeLog::Cursor log_cursor_;
  sim::BoundedList<sim::Slot> dirty_;
  std::vector<bool> is_dirty_;

  sim::BoundedList<Change> changes_;
  sim::Events events_;
  std::vector<Player> players_;
  std::vector<Score> scores_;
  std::uint64_t seats_edition_ = 0;
  std::uint64_t scores_edition_ = 0;
  std::vector<sim::Input> inputs_;
  DeadReckoning reckoning_{world()};
  Builder builder_;
};

}  // namespace kirkwood::protocol
