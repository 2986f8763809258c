#include "protocol/replication/interest.hpp"

#include <algorithm>
#include <utility>

#include "protocol/view/bodies.hpp"
#include "sim/base/prefetch.hpp"

namespace kirkwood::protocol {
namespace {

/// Asteroids are surveyed this often, in a sphere widened by how far things move meanwhile.
constexpr sim::Tick kSurveyTicks = 15;
constexpr float kMarginSeconds = 0.3F;

/// A near body's update jumps the queue once it has waited this long.
constexpr sim::Tick kNearPatienceTicks = 8;

float margin_m(const ChangeTracker& tracker) {
  const sim::Level& level = tracker.world().level();
  const float margin_m =
      (level.tuning.ship_boost_speed_mps + level.tuning.world_speed_cap_mps) * kMarginSeconds;
  if (level.asteroid_count() <= kMaxAsteroidsInView / 2) return margin_m;
  // Out to where they are dropped, the margin then at most doubles what each of four seats sees, so
  // the list never fills with far asteroids while near ones wait.
  return std::min(margin_m, 0.17F * tracker.sight_range_m());
}

}  // namespace

struct Interest::Observer {
  const ChangeTracker& tracker;
  std::span<const sim::Position> eyes;
  std::span<const sim::SeatId> own;
  float margin_m;

  float enter_m() const { return tracker.sight_range_m() + margin_m; }
  float leave_m() const { return enter_m() + margin_m / 2; }
  bool owns(sim::Slot seat) const { return std::find(own.begin(), own.end(), seat) != own.end(); }

  bool exists(EntityKey key) const {
    if (key.pool() != PoolId::Ships) return tracker.pool(key.pool()).is_live(key.slot());
    return tracker.world().ships.is_flying(key.slot()) && !owns(key.slot());
  }

  float distance_squared(EntityKey key) const {
    const sim::Position position = tracker.pool(key.pool()).position[key.slot()];
    float least = 1e12F;
    for (const sim::Position eye : eyes) {
      least = std::min(least, tracker.world().space().distance_squared(eye, position));
    }
    return least;
  }
};

Interest::Interest(const sim::Capacities& most, ProtocolVersion version)
    : asteroids_(std::min<std::size_t>(most.asteroids, kMaxAsteroidsInView)) {
  // An asteroid is admitted only while the list has room and the queue is no longer than the list
  // can be, so those two and the updates in flight bound how many can ever be queued.
  constexpr std::size_t kMostAsteroidsQueued =
      2 * kMaxAsteroidsInView + 1 + kMaxSnapshotsInFlight * kMaxUpdatesPerSnapshot;
  std::size_t most_queued = 0;
  const auto make_room = [&](PoolId id, std::size_t slots) {
    if (kReplication[id].since > version && !kReplication[id].has_stand_ins) return;
    flags_[id].resize(slots);
    most_queued += id == PoolId::Asteroids ? std::min(slots, kMostAsteroidsQueued) : slots;
  };
  sim::for_each_pool(make_room, most);
  queue_ = sim::BoundedList<Queued>(most_queued);
}

void Interest::reset() {
  for (std::vector<std::uint8_t>& pool : flags_) std::fill(pool.begin(), pool.end(), 0);
  asteroids_.clear();
  queue_.clear();
  surveyed_from_.clear();
}

void Interest::enqueue(EntityKey key, std::uint8_t extra_flags) {
  if ((flags(key) & kQueued) == 0) {
    const bool pushed = queue_.push({key});
    KIRKWOOD_ASSERT(pushed);
  }
  flags(key) |= kQueued | extra_flags;
}

/// Queues the body's arrival or removal if one is due, and returns whether it is wanted.
bool Interest::reconsider(const Observer& observer, EntityKey key) {
  const bool was_wanted = (flags(key) & kWanted) != 0;
  const float range_m = was_wanted ? observer.leave_m() : observer.enter_m();
  const bool wanted =
      observer.exists(key) && (observer.distance_squared(key) < range_m * range_m ||
                               is_landmark(observer.tracker.world(), key.pool(), key.slot()));
  if (wanted == was_wanted) return wanted;
  if (wanted && key.pool() == PoolId::Asteroids && (flags(key) & kListed) == 0) {
    if (queue_.size() > kMaxAsteroidsInView || !asteroids_.push(key.slot())) return false;
    flags(key) |= kListed;
  }
  flags(key) ^= kWanted;
  enqueue(key, kOutdated);
  return wanted;
}

void Interest::take_changes(const Observer& observer) {
  const sim::World& world = observer.tracker.world();
  // No wanted asteroid is farther than this from where the last survey looked.
  const float elapsed_s = static_cast<float>(world.tick() - surveyed_at_) * sim::kTickSeconds;
  const float reach_m =
      observer.leave_m() + observer.margin_m + 2 * world.tuning().world_speed_cap_mps * elapsed_s;
  const auto may_be_wanted = [&](sim::Position position) {
    bool near = false;
    for (const sim::Position from : surveyed_from_)
      near |= world.space().within(from, position, reach_m);
    return near;
  };
  for (const auto& [key, replaced, position] : observer.tracker.changes()) {
    if (!replaced && (!may_be_wanted(position) || (flags(key) & kWanted) == 0)) continue;
    if (flags_[key.pool()].empty()) continue;
    delays_stale_ |= replaced && key.pool() == PoolId::Asteroids && (flags(key) & kQueued) != 0;
    const bool was_wanted = (flags(key) & kWanted) != 0;
    const bool wanted = reconsider(observer, key);
    if (wanted) enqueue(key, replaced ? kOutdated : 0);
    if (replaced && was_wanted && !kReplication[key.pool()].short_lived) flags(key) |= kGhost;
  }
}

bool Interest::survey_due(const Observer& observer) const {
  const sim::World& world = observer.tracker.world();
  return world.tick() - surveyed_at_ >= kSurveyTicks ||
         !std::equal(observer.eyes.begin(), observer.eyes.end(), surveyed_from_.begin(),
                     surveyed_from_.end(), [&](sim::Position now, sim::Position then) {
                       return world.space().within(now, then, observer.margin_m);
                     });
}

void Interest::prefetch_asteroid(const sim::Asteroids& asteroids, sim::Slot slot) {
  for (std::uint32_t axis = 0; axis < 3; ++axis) sim::prefetch(asteroids.position.lane(axis)[slot]);
  sim::prefetch(asteroids.generations()[slot]);
  sim::prefetch(flags(EntityKey::of(PoolId::Asteroids, slot)));
}

void Interest::survey_asteroids(const Observer& observer) {
  const sim::World& world = observer.tracker.world();
  std::size_t ahead = 16;
  asteroids_.remove_if([&](sim::Slot slot) {
    // In a large world those in view lie far apart in every array.
    if (ahead < asteroids_.size()) prefetch_asteroid(world.asteroids, asteroids_[ahead++]);
    const EntityKey key = EntityKey::of(PoolId::Asteroids, slot);
    if (reconsider(observer, key)) return false;
    flags(key) &= ~kListed;
    return true;
  });
  surveyed_at_ = world.tick();
  delays_stale_ = true;
  surveyed_from_.clear();
  for (const sim::Position eye : observer.eyes) {
    surveyed_from_.push(eye);
    if (asteroids_.size() == world.asteroids.count()) continue;  // there is no other to find
    observer.tracker.physics().for_each_near(world, {eye, observer.enter_m()}, [&](sim::Slot slot) {
      const EntityKey key = EntityKey::of(PoolId::Asteroids, slot);
      if ((flags(key) & kWanted) == 0) reconsider(observer, key);
    });
  }
}

void Interest::refresh(const ChangeTracker& tracker, std::span<const sim::Position> eyes,
                       std::span<const sim::SeatId> own, bool near_first) {
  const Observer observer{tracker, eyes, own, margin_m(tracker)};
  take_changes(observer);
  const bool surveying = survey_due(observer);
  if (surveying) survey_asteroids(observer);
  for (const PoolId pool : sim::kPoolIds) {
    if (kReplication[pool].motion == Motion::Pushed || flags_[pool].empty()) continue;
    const bool steers = kReplication[pool].motion == Motion::Steered;
    for (sim::Slot slot = 0, extent = tracker.pool(pool).extent(); slot < extent; ++slot) {
      const EntityKey key = EntityKey::of(pool, slot);
      if (!steers && !surveying && (flags(key) & kWanted) != 0) continue;  // It can leave later.
      if (reconsider(observer, key) && steers) enqueue(key, kOutdated);
    }
  }
  rank_queue(observer, near_first);
}

void Interest::measure(const Observer& observer, Queued& queued) {
  const EntityKey key = queued.key;
  // A ghost is the worst error, and a player's own shots confirm their prediction.
  const bool own_shot = key.pool() == PoolId::Shots &&
                        observer.owns(observer.tracker.world().shots.owner[key.slot()]);
  if (own_shot || !observer.exists(key)) {
    queued.near = true;
    queued.delay = 0;
    return;
  }
  const float distance_m = std::sqrt(observer.distance_squared(key));
  queued.near = distance_m < kNearM || (flags(key) & kGhost) != 0;
  queued.delay = (10 + distance_m) * kReplication[key.pool()].delay_per_m;
}

void Interest::rank_queue(const Observer& observer, bool near_first) {
  const sim::Tick tick = observer.tracker.world().tick();
  const sim::Tick elapsed = tick - std::exchange(ranked_at_, tick);
  for (Queued& queued : queue_) {
    // Thousands of asteroids may be waiting, and their distances change slowly.
    if (queued.key.pool() != PoolId::Asteroids || queued.waited_ticks == 0 || delays_stale_) {
      measure(observer, queued);
    }
    const auto waited = static_cast<float>(queued.waited_ticks);
    const bool jumps = near_first && queued.near && queued.waited_ticks >= kNearPatienceTicks;
    queued.rank = jumps ? -waited : queued.delay / (1 + 0.05F * waited);
    queued.waited_ticks = std::min<sim::Tick>(queued.waited_ticks + elapsed, UINT16_MAX);
  }
  delays_stale_ = false;
  std::make_heap(queue_.begin(), queue_.end());
}

void Interest::drain(sim::FunctionRef<bool(Update)> send) {
  while (!queue_.empty()) {
    const EntityKey key = queue_[0].key;
    const UpdateKind kind = (flags(key) & kWanted) == 0     ? UpdateKind::Removal
                            : (flags(key) & kOutdated) != 0 ? UpdateKind::Whole
                                                            : UpdateKind::Move;
    if (!send({key, kind})) return;
    flags(key) &= kWanted | kListed;
    std::pop_heap(queue_.begin(), queue_.end());
    queue_.truncate(queue_.size() - 1);
  }
}

void Interest::lost(Update update) {
  // Without kWanted, a later removal has been sent or queued, and its fate decides.
  if (update.kind != UpdateKind::Removal && (flags(update.key) & kWanted) == 0) return;
  enqueue(update.key, update.kind == UpdateKind::Move ? 0 : kOutdated);
}

}  // namespace kirkwood::protocol
