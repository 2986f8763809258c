#include "sim/physics/course_broad_phase.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "sim/base/huge_pages.hpp"
#include "sim/physics/physics.hpp"

namespace kirkwood::sim {
namespace {

/// A slow asteroid's course lasts up to twice this, by slot, so that they do not all end at once.
constexpr std::uint32_t kSlowCourseTicks = 512;

// Swept bounds, as multiples of the spacing. Larger ones are renewed less often and have more
// neighbours, and these measure best. An asteroid that would have less than the least room to move
// in the usual bounds gets large ones, which the grid keeps apart.
constexpr float kUsualBounds = 0.75F;
constexpr float kLeastRoom = 0.15F;
constexpr float kLargeRoom = 0.4F;

// What things cost, in tests of a bucket.
constexpr std::uint64_t kRenewalWork = 40;
constexpr std::uint64_t kComparisonWork = 2;
constexpr std::uint64_t kDuePairWork = 3;

// The bits of a slot's mark.
constexpr std::uint8_t kRenewing = 1;
constexpr std::uint8_t kUnlisted = 2;

/// The typical distance between the asteroids from `least_m` in radius, where they are most
/// crowded.
float spacing_m(const Level& level, float least_m = 0) {
  double crowd = 8;  // as if the densest region filled the world
  for (const AsteroidGroup& group : level.groups) {
    if (level.tuning.radius_of_rank_m(static_cast<int>(group.rank)) < least_m) continue;
    crowd += group.count / (double{group.extent.x} * group.extent.y * group.extent.z);
  }
  const Vec3 size = level.tuning.world_size_m;
  return cube_root(double{size.x} * size.y * size.z / crowd);
}

/// Calls `use` for each slot, and `prefetch` for it a few turns earlier.
template <std::size_t kAhead, class Prefetch, class Use>
void look_ahead(std::span<const Slot> slots, Prefetch prefetch, Use use) {
  for (std::size_t i = 0; i < slots.size() + kAhead; ++i) {
    if (i < slots.size()) prefetch(slots[i]);
    if (i >= kAhead) use(slots[i - kAhead]);
  }
}

}  // namespace

CourseBroadPhase::CourseBroadPhase(Slot capacity, std::size_t most_pairs, const Kernels& kernels,
                                   JobSystem* jobs)
    : kernels_(kernels),
      jobs_(jobs),
      grid_(capacity, kernels),
      swept_bounds_(large_array<Sphere>(capacity)),
      courses_(large_array<Course>(capacity)),
      renewal_ticks_(capacity),
      editions_(capacity),
      marks_(capacity),
      renewing_(capacity),
      unlisted_(capacity),
      pairs_(most_pairs),
      listed_(part_count(jobs)) {}

void CourseBroadPhase::fit(const World& world) {
  const Level& level = world.level();
  spacing_m_ = spacing_m(level);
  const float large_spacing_m = spacing_m(level, (kUsualBounds - kLeastRoom) * spacing_m_);
  grid_.reset(world.space(), kUsualBounds * spacing_m_,
              std::max(swept_radius_m(level.radius_limit_m()), 1.1F * large_spacing_m));
}

float CourseBroadPhase::swept_radius_m(float radius_m) const {
  const bool usual = radius_m < (kUsualBounds - kLeastRoom) * spacing_m_;
  return usual ? kUsualBounds * spacing_m_ : radius_m + kLargeRoom * spacing_m_;
}

void CourseBroadPhase::restart(const World& world) {
  fit(world);
  std::fill(swept_bounds_.begin(), swept_bounds_.end(), Sphere{});
  std::fill(courses_.begin(), courses_.end(), Course{});
  std::fill(marks_.begin(), marks_.end(), 0);
  unlisted_.clear();
  pair_count_ = 0;
  overflowed_ = false;
  now_ = static_cast<ShortTick>(world.tick());
  world.asteroids.changes().skip(changes_);
  std::size_t count = 0;
  for (const Slot slot : world.asteroids.live()) renewing_[count++] = slot;
  renew(world, {renewing_.data(), count});
}

void CourseBroadPhase::refresh(const World& world) {
  std::size_t count = 0;
  const auto now = static_cast<ShortTick>(world.tick());
  const bool new_tick = std::exchange(now_, now) != now;
  if (new_tick) {
    count = kernels_.find_due(renewal_ticks_, world.asteroids.extent(), now, renewing_.data());
  }
  for (std::size_t i = 0; i < count; ++i) marks_[renewing_[i]] |= kRenewing;
  const bool caught_up = world.asteroids.changes().read(changes_, [&](Slot slot) {
    if ((marks_[slot] & kRenewing) != 0) return;
    marks_[slot] |= kRenewing;
    renewing_[count++] = slot;
  });
  if (!caught_up) return restart(world);
  renew(world, {renewing_.data(), count});
  // A caller with threads refreshes beside the state hash, which takes about as long as this much
  // more. The rest is shared among all of its threads.
  if (new_tick && jobs_ != nullptr) list_pairs(world.space(), unlisted_.size() * 2 / 3, nullptr);
}

/// In three passes, since each knows what memory it will need only from the one before.
void CourseBroadPhase::renew(const World& world, std::span<const Slot> slots) {
  const Asteroids& asteroids = world.asteroids;
  for (const Slot slot : slots) sim::prefetch(swept_bounds_[slot]);
  const auto prefetch_cell = [&](Slot slot) { grid_.prefetch_cell(swept_bounds_[slot]); };
  const auto prefetch_body = [&](Slot slot) {
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      sim::prefetch(asteroids.position.lane(axis)[slot]);
      sim::prefetch(asteroids.velocity.lane(axis)[slot]);
    }
    sim::prefetch(asteroids.radius_m[slot]);
    sim::prefetch(courses_[slot]);
    sim::prefetch(editions_[slot]);
  };
  look_ahead<16>(slots, prefetch_cell, [&](Slot slot) {
    if (swept_bounds_[slot].radius_m > 0) grid_.remove(slot, swept_bounds_[slot]);
  });
  look_ahead<8>(slots, prefetch_body, [&](Slot slot) {
    set_course(world, slot);
    ++editions_[slot];
    if ((std::exchange(marks_[slot], kUnlisted) & kUnlisted) == 0) unlisted_.push(slot);
  });
  look_ahead<16>(slots, prefetch_cell, [&](Slot slot) {
    if (swept_bounds_[slot].radius_m > 0) grid_.insert(slot, swept_bounds_[slot]);
  });
}

void CourseBroadPhase::set_course(const World& world, Slot slot) {
  const Sphere body = world.asteroids.bounds(slot);
  if (body.radius_m == 0) {
    swept_bounds_[slot] = {};
    courses_[slot] = {};
    return;
  }
  const Space& space = world.space();
  const Position stride = space.stride(world.asteroids.velocity[slot]);
  const float step_m = length(space.offset({}, stride));
  // The bounds are centred on the middle of the course, which is `half` ticks from either end.
  const std::uint32_t most = (kSlowCourseTicks + slot % kSlowCourseTicks) / 2;
  const float room_m = swept_radius_m(body.radius_m) - body.radius_m;
  const auto half = step_m * static_cast<float>(most) <= room_m
                        ? most
                        : static_cast<std::uint32_t>(room_m / step_m);
  courses_[slot] = {body.center - stride * now_, stride, body.radius_m, now_ + 2 * half};
  renewal_ticks_.set(slot, now_ + 2 * half + 1);
  swept_bounds_[slot] = {body.center + stride * half,
                         body.radius_m + step_m * static_cast<float>(half)};
}

float CourseBroadPhase::endings_per_tick(const World& world) const {
  const Asteroids& asteroids = world.asteroids;
  const Slot every = asteroids.extent() / 256 + 1;
  float endings = 0;
  for (Slot slot = 0; slot < asteroids.extent(); slot += every) {
    const float room_m = swept_radius_m(asteroids.radius_m[slot]) - asteroids.radius_m[slot];
    endings += std::min(1.0F, length(asteroids.velocity[slot]) * kTickSeconds / (2 * room_m));
  }
  return endings * static_cast<float>(every);
}

/// For the last `count` of the unlisted slots.
void CourseBroadPhase::list_pairs(const Space& space, std::size_t count, JobSystem* jobs) {
  if (count == 0 || overflowed_) return;
  const std::span slots = unlisted_.span().last(count);
  const std::span room = std::span(pairs_).subspan(pair_count_);
  in_parts(jobs, [&](Part part) {
    listed_[part.index] = find_pairs(space, part.of(slots), part.of(room));
  });
  work_ += kRenewalWork * count;
  for (const Slot slot : slots) marks_[slot] = 0;
  unlisted_.truncate(unlisted_.size() - count);
  for (std::size_t i = 0; i < part_count(jobs); ++i) {
    const std::span<Pair> own = Part{i, part_count(jobs)}.of(room);
    overflowed_ = listed_[i].pairs > own.size();
    if (overflowed_) return;
    std::memmove(pairs_.data() + pair_count_, own.data(), listed_[i].pairs * sizeof(Pair));
    pair_count_ += listed_[i].pairs;
    work_ += listed_[i].work;
  }
}

CourseBroadPhase::Listed CourseBroadPhase::find_pairs(const Space& space,
                                                      std::span<const Slot> slots,
                                                      std::span<Pair> out) const {
  Listed listed;
  // Neighbours wait here while their courses are fetched.
  std::array<std::pair<Slot, Slot>, CoursePairs::kCapacity> waiting;
  std::size_t waiting_count = 0;
  CoursePairs compared;
  const auto compare_waiting = [&] {
    const std::size_t count = std::exchange(waiting_count, 0);
    listed.work += kComparisonWork * count;
    for (std::size_t i = 0; i < count; ++i) {
      compared.set(i, courses_[waiting[i].first], courses_[waiting[i].second], now_);
    }
    for (std::uint64_t bits = kernels_.find_meetings(space, compared, count, now_); bits != 0;
         bits &= bits - 1) {
      const auto [a, b] = waiting[std::countr_zero(bits)];
      // Two new courses find each other, and the lower slot lists the pair.
      if (marks_[b] != 0 && b < a) continue;
      const auto tick = earliest_meeting(space, courses_[a], courses_[b], now_);
      if (tick && listed.pairs++ < out.size()) {
        out[listed.pairs - 1] = {a, b, static_cast<std::uint16_t>(*tick), editions_[a],
                                 editions_[b]};
      }
    }
  };
  const auto search = [&](Slot slot) {
    if (swept_bounds_[slot].radius_m == 0 || listed.pairs > out.size()) return;
    listed.work += grid_.for_each_touching(swept_bounds_[slot], [&](std::span<const Slot> others) {
      for (const Slot other : others) {
        if (waiting_count == waiting.size()) compare_waiting();
        sim::prefetch(courses_[other]);
        waiting[waiting_count] = {slot, other};
        waiting_count += other != slot ? 1 : 0;
      }
    });
  };
  look_ahead<2>(
      slots, [&](Slot slot) { grid_.prefetch_cells_near(swept_bounds_[slot]); }, search);
  compare_waiting();
  return listed;
}

bool CourseBroadPhase::find_contacts(const World& world, ContactList& contacts) {
  list_pairs(world.space(), unlisted_.size(), jobs_);
  if (overflowed_) return false;
  return contacts.fill_alone([&](std::span<Contact> out) {
    std::size_t count = 0;
    for (std::size_t i = pair_count_; i-- > 0;) {
      Pair& pair = pairs_[i];
      if (static_cast<std::int16_t>(now_ - pair.from_tick) < 0) continue;
      work_ += kDuePairWork;
      const bool current =
          pair.edition_a == editions_[pair.a] && pair.edition_b == editions_[pair.b];
      // If an edition has come round again, the pair is tested needlessly, which does no harm.
      const bool live =
          current && world.asteroids.is_live(pair.a) && world.asteroids.is_live(pair.b);
      if (live && touching(world, pair.a, pair.b)) {
        if (count++ < out.size()) out[count - 1] = {pair.a, pair.b};
      } else if (!live ||
                 !earliest_meeting(world.space(), courses_[pair.a], courses_[pair.b], now_)) {
        pair = pairs_[--pair_count_];
      }
    }
    return count;
  });
}

void CourseBroadPhase::for_each_near(Sphere area, FunctionRef<void(Slot)> visit) const {
  grid_.for_each_touching(area, [&](std::span<const Slot> slots) {
    for (const Slot slot : slots) visit(slot);
  });
}

}  // namespace kirkwood::sim
