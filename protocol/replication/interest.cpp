#include "protocol/replication/interest.hpp"

#include <algorithm>
#include <utility>

#include "protocol/view/bodies.hpp"
#include "sim/base/prefetch.hpp"

namespace kirkwood::protocol {
namespace {

/// Asteroids are surveyed this often, in a sphere widened by how far things move meanwhile.
constexpr sim::Tick kSurveyTicks = 15;
static_assert(kSurveyTicks * sim::kTickSeconds < kMarginSeconds);

/// A near body's update jumps the queue once it has waited this long.
constexpr sim::Tick kNearWaitTicks = 8;

/// Up to this many other ships in view cost so little that all get the full detail.
constexpr std::size_t kFewShips = 3;
/// More than this many are a crowd.
constexpr std::size_t kCrowdShips = 32;
/// From this level of detail on, an update is not due for a moment.
constexpr Detail kDeferredDetail = 2;
constexpr std::uint8_t kCoarseDeferTicks = 5;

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
  std::span<const Viewpoint> viewpoints;  ///< One for each eye.
  std::size_t ships_in_view;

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

  /// One that the client has already is kept a little farther out.
  bool is_in_range(EntityKey key, bool has_it) const {
    if (key.pool() != PoolId::Asteroids) {
      const float range_m = has_it ? leave_m() : enter_m();
      return distance_squared(key) < range_m * range_m ||
             is_landmark(tracker.world(), key.pool(), key.slot());
    }
    const sim::Position position = tracker.world().asteroids.position[key.slot()];
    return std::ranges::any_of(viewpoints, [&](const Viewpoint& viewpoint) {
      const SurveyZone& zone = viewpoint.zone();
      return zone.path_is_within(tracker.world().space(), position,
                                 has_it ? zone.leave_m : zone.enter_m);
    });
  }

  Detail detail_of(EntityKey key) const {
    if (key.pool() == PoolId::Ships && ships_in_view <= kFewShips) return kFullDetail;
    const sim::World& world = tracker.world();
    if (key.pool() == PoolId::Missiles && owns(sim::seat_hunted_by(world.missiles, key.slot())))
      return kFullDetail;
    const sim::Position position = tracker.pool(key.pool()).position[key.slot()];
    Detail finest = kCoarsestDetail;
    for (const Viewpoint& viewpoint : viewpoints)
      finest = std::min(finest, viewpoint.detail_at(world, position, ships_in_view > kCrowdShips));
    return finest;
  }

  /// How long an asteroid at that distance is sure to stay out of sight, up to the next survey.
  sim::Tick ticks_out_of_sight(sim::Slot slot, float distance_m) const {
    const float gap_m = distance_m - tracker.sight_range_m();
    if (gap_m <= 0) return 0;
    const sim::World& world = tracker.world();
    const float closing_mps =
        world.tuning().ship_boost_speed_mps + sim::length(world.asteroids.velocity[slot]);
    return std::min(static_cast<sim::Tick>(gap_m / closing_mps / sim::kTickSeconds), kSurveyTicks);
  }
};

Interest::Interest(const sim::Capacities& most)
    : asteroids_(std::min<std::size_t>(most.asteroids, kMaxAsteroidsInView)) {
  // An asteroid is admitted only while the list has room and the queue is no longer than the list
  // can be, so those two and the updates in flight bound how many can ever be queued.
  constexpr std::size_t kMostAsteroidsQueued =
      2 * kMaxAsteroidsInView + 1 + kMaxSnapshotsInFlight * kMaxUpdatesPerSnapshot;
  std::size_t most_queued = 0;
  const auto make_room = [&](PoolId id, std::size_t slots) {
    flags_[id].resize(slots);
    if (DeadReckoning::follows(id)) told_at_[id].resize(slots);
    most_queued += id == PoolId::Asteroids ? std::min(slots, kMostAsteroidsQueued) : slots;
  };
  sim::for_each_pool(make_room, most);
  queue_ = sim::BoundedList<Queued>(most_queued);
}

void Interest::reset() {
  for (std::vector<std::uint8_t>& pool : flags_) std::fill(pool.begin(), pool.end(), 0);
  asteroids_.clear();
  queue_.clear();
  deferred_ = ships_in_view_ = 0;
  surveyed_.clear();
}

bool Interest::in_crowd() const {
  return ships_in_view_ > kCrowdShips;
}

void Interest::prefetch() const {
  for (const PoolId pool : {PoolId::Asteroids, PoolId::Ships, PoolId::Shots}) {
    constexpr std::size_t kMostSlots = 256;
    sim::prefetch_all(std::span(flags_[pool]).first(std::min(flags_[pool].size(), kMostSlots)));
  }
  if (!told_at_[PoolId::Ships].empty()) sim::prefetch(told_at_[PoolId::Ships][0]);
  if (queue_.capacity() > 0) sim::prefetch(queue_[0]);
  for (const SurveyZone& zone : surveyed_) sim::prefetch(zone);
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
  const bool wanted = observer.exists(key) && observer.is_in_range(key, was_wanted);
  if (wanted == was_wanted) return wanted;
  if (wanted && key.pool() == PoolId::Asteroids && (flags(key) & kListed) == 0) {
    if (queue_.size() > kMaxAsteroidsInView || !asteroids_.push(key.slot())) return false;
    flags(key) |= kListed;
  }
  flags(key) ^= kWanted;
  enqueue(key, kOutdated);
  return wanted;
}

/// Whether a wanted body that steers must be sent in this snapshot.
bool Interest::needs_update(const Observer& observer, EntityKey key) {
  if (told_at_[key.pool()].empty()) return true;
  sim::Tick& told_at = told_at_[key.pool()][key.slot()];
  if (told_at >= observer.tracker.reckoning().strayed_at(key, observer.detail_of(key)))
    return false;
  told_at = observer.tracker.world().tick();
  return true;
}

void Interest::take_changes(const Observer& observer) {
  const sim::World& world = observer.tracker.world();
  // No wanted asteroid is farther than this from where the last survey looked.
  const float elapsed_s = static_cast<float>(world.tick() - surveyed_at_) * sim::kTickSeconds;
  const float most_shift_m = observer.margin_m;  // of a zone from its eye
  const float reach_m = observer.leave_m() + observer.margin_m + most_shift_m +
                        2 * world.tuning().world_speed_cap_mps * elapsed_s;
  const auto may_be_wanted = [&](sim::Position position) {
    bool near = false;
    for (const SurveyZone& zone : surveyed_)
      near |= world.space().within(zone.centre, position, reach_m);
    return near;
  };
  for (const auto& [key, replaced, position] : observer.tracker.changes()) {
    if (!replaced && (!may_be_wanted(position) || (flags(key) & kWanted) == 0)) continue;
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
         !std::equal(observer.eyes.begin(), observer.eyes.end(), surveyed_.begin(), surveyed_.end(),
                     [&](sim::Position eye, const SurveyZone& zone) {
                       return zone.path_is_within(world.space(), eye, zone.leeway_m);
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
  surveyed_.clear();
  for (const Viewpoint& viewpoint : observer.viewpoints) {
    const SurveyZone& zone = viewpoint.zone();
    surveyed_.push(zone);
    if (asteroids_.size() == world.asteroids.count()) continue;  // there is no other to find
    observer.tracker.physics().for_each_near(
        world, {zone.centre, zone.enter_m + zone.half_length_m}, [&](sim::Slot slot) {
          const EntityKey key = EntityKey::of(PoolId::Asteroids, slot);
          if ((flags(key) & kWanted) == 0) reconsider(observer, key);
        });
  }
}

void Interest::refresh(const ChangeTracker& tracker, std::span<const sim::Position> eyes,
                       std::span<const sim::SeatId> own, bool near_first) {
  const sim::World& world = tracker.world();
  const float margin = margin_m(tracker);
  std::array<Viewpoint, kMaxSeatsPerClient + 1> viewpoints;
  for (std::size_t i = 0; i < eyes.size(); ++i) {
    viewpoints[i] = Viewpoint(eyes[i], tracker.sight_range_m(), margin);
    if (i < own.size() && world.ships.is_flying(own[i]))
      viewpoints[i].attach_to_ship(world, own[i]);
  }
  const Observer observer{
      tracker, eyes, own, margin, std::span(viewpoints).first(eyes.size()), ships_in_view_};
  ships_in_view_ = 0;
  take_changes(observer);
  const bool surveying = survey_due(observer);
  if (surveying) survey_asteroids(observer);
  for (const PoolId pool : sim::kPoolIds) {
    if (kReplication[pool].motion == Motion::Pushed) continue;
    const bool steers = kReplication[pool].motion == Motion::Steered;
    for (sim::Slot slot = 0, extent = tracker.pool(pool).extent(); slot < extent; ++slot) {
      const EntityKey key = EntityKey::of(pool, slot);
      const bool wanted = (flags(key) & kWanted) != 0;
      if (wanted && !steers && !surveying) continue;  // It can leave later.
      if (!wanted && !tracker.pool(pool).is_live(slot)) continue;
      if (!reconsider(observer, key) || !steers) continue;
      ships_in_view_ += pool == PoolId::Ships ? 1 : 0;
      if (needs_update(observer, key)) enqueue(key, kOutdated);
    }
  }
  rank_queue(observer, near_first);
}

void Interest::measure(const Observer& observer, Queued& queued) {
  const EntityKey key = queued.key;
  queued.defer_ticks = 0;
  // A ghost is the worst error, and a player's own shots confirm their prediction.
  const bool own_shot = key.pool() == PoolId::Shots &&
                        observer.owns(observer.tracker.world().shots.owner[key.slot()]);
  if (own_shot || !observer.exists(key)) {
    queued.is_near = true;
    queued.delay = 0;
    return;
  }
  const float distance_m = std::sqrt(observer.distance_squared(key));
  queued.is_near = distance_m < kNearM || (flags(key) & kGhost) != 0;
  queued.delay = (10 + distance_m) * kReplication[key.pool()].delay_per_m;
  if (!told_at_[key.pool()].empty() && observer.detail_of(key) >= kDeferredDetail)
    queued.defer_ticks = kCoarseDeferTicks;
  // Of asteroids, only an arrival or a departure can wait: one that is kept is never left wrong.
  if (key.pool() == PoolId::Asteroids && (flags(key) & (kOutdated | kGhost)) == kOutdated) {
    queued.defer_ticks =
        static_cast<std::uint8_t>(observer.ticks_out_of_sight(key.slot(), distance_m));
  }
}

void Interest::rank_queue(const Observer& observer, bool near_first) {
  const sim::Tick tick = observer.tracker.world().tick();
  const sim::Tick elapsed = tick - std::exchange(ranked_at_, tick);
  deferred_ = 0;
  for (Queued& queued : queue_) {
    // Thousands of asteroids may be waiting, and their distances change slowly.
    if (queued.key.pool() != PoolId::Asteroids || queued.waited_ticks == 0 || delays_stale_) {
      measure(observer, queued);
    }
    const auto waited = static_cast<float>(queued.waited_ticks);
    const bool jumps = near_first && queued.is_near && queued.waited_ticks >= kNearWaitTicks;
    queued.rank = jumps ? -waited : queued.delay / (1 + 0.05F * waited);
    queued.waited_ticks = std::min<sim::Tick>(queued.waited_ticks + elapsed, UINT16_MAX);
    if (queued.waited_ticks < queued.defer_ticks) {
      queued.rank = kDeferredRank + static_cast<float>(queued.defer_ticks - queued.waited_ticks);
      ++deferred_;
    }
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
    deferred_ -= queue_[0].is_deferred() ? 1 : 0;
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
