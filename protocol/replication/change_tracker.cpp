#include "protocol/replication/change_tracker.hpp"

#include <utility>

#include "protocol/view/observe.hpp"
#include "protocol/wire/rules_codec.hpp"

namespace kirkwood::protocol {
namespace {

/// Effects beyond this many between two snapshots are not shown; announcements have the rest.
constexpr std::size_t kMaxEffects = 512;
constexpr std::size_t kMaxEvents = kMaxEffects + 4 * sim::kMaxSeats;

}  // namespace

ChangeTracker::ChangeTracker(sim::Simulation& simulation)
    : simulation_(simulation),
      dirty_(world().asteroids.capacity()),
      is_dirty_(world().asteroids.capacity()),
      events_(kMaxEvents),
      players_(world().ships.capacity()),
      scores_(world().ships.capacity()),
      inputs_(world().ships.capacity()) {
  std::size_t most_changes = 0;
  const auto track = [&](PoolId id, const sim::Bodies& bodies) {
    pools_[id] = &bodies;
    generations_[id].resize(bodies.capacity());
    if (kReplication[id].motion != Motion::Steered) most_changes += bodies.capacity();
  };
  sim::for_each_pool(track, world());
  changes_ = sim::BoundedList<Change>(most_changes);
  for (sim::Level level : world().rules.levels) {
    const float range_m = protocol::sight_range_m(level);
    sim::for_each_list([](auto& list) { list.clear(); }, level);
    const auto stage =
        wire::CreateStage(builder_, write_level_briefly(builder_, level), range_m, stages_.size());
    const Bytes bytes =
        builder_.finish(wire::CreateMessage(builder_, wire::MessageBody::Stage, stage.Union()));
    stages_.push_back({{bytes.begin(), bytes.end()}, range_m});
    builder_.Clear();
  }
}

void ChangeTracker::note_step(std::span<const sim::Input> inputs) {
  std::copy(inputs.begin(), inputs.end(), inputs_.begin());
  read_change_log();
  for (const sim::Event& event : simulation_.events()) {
    if (sim::is_announcement(event.kind) || events_.size() < kMaxEffects) events_.push(event);
  }
}

void ChangeTracker::prepare() {
  physics_ = &simulation_.refreshed_physics();
  changes_.clear();
  read_change_log();
  list_asteroid_changes();
  for (const PoolId id : sim::kPoolIds) {
    if (kReplication[id].motion == Motion::Straight) find_replacements(id);
  }
  for (sim::Slot seat = 0; seat < world().ships.extent(); ++seat) {
    Player player = player_at(world(), seat);
    const Score score = std::exchange(player.score, {});
    if (std::exchange(players_[seat], player) != player) ++seats_edition_;
    if (std::exchange(scores_[seat], score) != score) ++scores_edition_;
  }
  find_status();
  reckoning_.update(world(), inputs_);
}

void ChangeTracker::find_status() {
  const std::uint32_t ticks_left = world().match.phase_ticks();
  const bool stopped = std::exchange(phase_ticks_, ticks_left) == ticks_left;
  status_ = {match_status(world())};
  if (!stopped || status_.match.phase_ends == 0) return;
  status_.match.phase_ends = 0;
  status_.stopped_at_ticks = ticks_left;
}

// After every step, since the log holds only so many.
void ChangeTracker::read_change_log() {
  const auto note = [&](sim::Slot slot) {
    if (!is_dirty_[slot]) dirty_.push(slot);
    is_dirty_[slot] = true;
  };
  if (world().asteroids.changes().read(log_cursor_, note)) return;
  for (sim::Slot slot = 0; slot < world().asteroids.extent(); ++slot) note(slot);
}

void ChangeTracker::list_asteroid_changes() {
  const sim::Asteroids& asteroids = world().asteroids;
  std::vector<std::uint16_t>& generations = generations_[PoolId::Asteroids];
  for (const sim::Slot slot : dirty_) {
    is_dirty_[slot] = false;
    const std::uint16_t generation = asteroids.id(slot).generation;
    const bool replaced = std::exchange(generations[slot], generation) != generation;
    if (!replaced && !asteroids.is_live(slot)) continue;
    changes_.push({EntityKey::of(PoolId::Asteroids, slot), replaced, asteroids.position[slot]});
  }
  dirty_.clear();
}

void ChangeTracker::find_replacements(PoolId id) {
  std::vector<std::uint16_t>& generations = generations_[id];
  for (sim::Slot slot = 0; slot < pool(id).extent(); ++slot) {
    if (generations[slot] == pool(id).id(slot).generation) continue;
    generations[slot] = pool(id).id(slot).generation;
    changes_.push({EntityKey::of(id, slot), true});
  }
}

}  // namespace kirkwood::protocol
