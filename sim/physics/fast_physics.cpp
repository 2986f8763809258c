// The broad phase. Between pushes an asteroid follows an exact straight course. Each is given a
// course for the next few seconds, and a proxy in the grid: its swept bounds, the sphere that holds
// that whole stretch. When a course is set, it is compared with those whose swept bounds touch its
// own, and the few pairs that will meet are listed with the tick at which to start testing them.
//
// A proxy has moved when its course has ended or its asteroid was pushed. A few move in every tick,
// so there is no periodic rebuild. `refresh` finds them by comparing the courses with the asteroids
// themselves, so nothing has to report changes.

#include <algorithm>
#include <cstring>
#include <utility>

#include "sim/base/huge_pages.hpp"
#include "sim/physics/grid.hpp"
#include "sim/physics/kernels.hpp"
#include "sim/physics/options.hpp"

namespace kirkwood::sim {
namespace {

/// After the pair list overflows, how long to go without it before trying again.
constexpr std::uint32_t kRelistWaitTicks = 60;
/// A slow asteroid's course lasts up to twice this, by slot, so that they do not all end at once.
constexpr std::uint32_t kSlowCourseTicks = 512;

/// The typical distance between neighbours, where the level is most crowded.
float spacing_m(const Level& level) {
  double crowd = 8;  // as if the densest region filled the world
  for (const AsteroidGroup& group : level.groups) {
    crowd += group.count / (double{group.extent.x} * group.extent.y * group.extent.z);
  }
  const Vec3 size = level.tuning.world_size_m;
  return cube_root(double{size.x} * size.y * size.z / crowd);
}

/// One of several equal parts of a loop, each of which is a job.
struct Part {
  std::size_t index;
  std::size_t count;

  /// Of the slots below `extent`. Parts meet where a kernel can start.
  SlotRange of(Slot extent) const {
    const auto start = [&](std::size_t part) {
      if (part == count) return extent;
      return static_cast<Slot>(extent * part / count / Pool::kPadding * Pool::kPadding);
    };
    return {start(index), start(index + 1)};
  }

  template <class T>
  std::span<T> of(std::span<T> items) const {
    const std::size_t first = items.size() * index / count;
    return items.subspan(first, items.size() * (index + 1) / count - first);
  }
};

/// Calls `use` for each slot, and `prefetch` for it a few turns earlier.
template <std::size_t kAhead, class Prefetch, class Use>
void look_ahead(std::span<const Slot> slots, Prefetch prefetch, Use use) {
  for (std::size_t i = 0; i < slots.size() + kAhead; ++i) {
    if (i < slots.size()) prefetch(slots[i]);
    if (i >= kAhead) use(slots[i - kAhead]);
  }
}

struct Pair {
  Slot a;  ///< Below b.
  Slot b;
  ShortTick from_tick;

  bool operator<(const Pair& other) const { return std::pair(a, b) < std::pair(other.a, other.b); }
};

class FastPhysics final : public Physics {
 public:
  FastPhysics(Slot capacity, const PhysicsOptions& options)
      : kernels_(options.kernels != nullptr ? options.kernels : &available_kernels().front()),
        jobs_(options.jobs),
        found_(jobs_ != nullptr ? jobs_->thread_count() : 1),
        grid_(capacity, *kernels_),
        swept_bounds_(large_array<Sphere>(capacity)),
        courses_(capacity),
        renewed_(capacity),
        is_renewed_(capacity),
        pairs_(options.scratch_pairs.value_or(capacity + 1024)) {
    KIRKWOOD_ASSERT(!pairs_.empty());
  }

  void refresh(const World& world) override {
    follow(world);
    const std::span<const Slot> moved = find_moved_proxies(world);
    if (moved.empty()) return;
    renew(world, moved);
    if (pairs_complete_) relist_pairs_of(world, moved);
  }

  void add(const World& world, Slot asteroid) override {
    follow(world);
    renew(world, {&asteroid, 1});
    pairs_complete_ = false;
  }

  void for_each_contact(const World& world, FunctionRef<void(Slot, Slot)> visit) override {
    count_down(relist_wait_ticks_);
    if (!pairs_complete_ && relist_wait_ticks_ == 0) relist_all_pairs(world);
    if (!pairs_complete_) return visit_contacts_in_batches(world, visit);

    const auto now = static_cast<ShortTick>(world.tick());
    Pair* const first = pairs_.data();
    Pair* const last = std::partition(first, first + pair_count_, [&](const Pair& pair) {
      return static_cast<std::int32_t>(now - pair.from_tick) >= 0 &&
             touching(world, pair.a, pair.b);
    });
    std::sort(first, last);
    for (const Pair& pair : std::span(first, last)) visit(pair.a, pair.b);
  }

  void for_each_near(const World& /*world*/, Sphere area,
                     FunctionRef<void(Slot)> visit) const override {
    grid_.for_each_touching(area, [&](std::span<const Slot> slots) {
      for (const Slot slot : slots) visit(slot);
    });
  }

  void integrate(World& world) override {
    in_parts([&](Part part) {
      kernels_->integrate(world.asteroids, world.space(), part.of(world.asteroids.extent()));
    });
  }

 private:
  Part part_at(std::size_t index) const { return {index, found_.size()}; }

  void in_parts(FunctionRef<void(Part)> work) const {
    if (jobs_ == nullptr) return work(part_at(0));
    jobs_->run(found_.size(), [&](std::size_t index) { work(part_at(index)); });
  }

  /// Starts afresh in another level, and after a load that took the world to another time.
  void follow(const World& world) {
    const bool jumped = world.tick() - tick_ > 2 * Tick{kSlowCourseTicks};
    tick_ = world.tick();
    checked_extent_ = std::max(checked_extent_, world.asteroids.extent());
    if (level_ == world.match.level() && !jumped) return;
    level_ = world.match.level();
    const float spacing = spacing_m(world.level());
    // Larger bounds are renewed less often and have more neighbours. These measure best.
    swept_radius_m_ = std::max(world.level().largest_radius_m() + 0.1F * spacing, 0.75F * spacing);
    grid_.reset(world.space(), 2 * swept_radius_m_);
    courses_.clear();
    std::fill(swept_bounds_.begin(), swept_bounds_.end(), Sphere{});
    pairs_complete_ = false;
  }

  std::span<const Slot> find_moved_proxies(const World& world) {
    in_parts([&](Part part) {
      const SlotRange range = part.of(checked_extent_);
      found_[part.index] =
          kernels_->find_moved_proxies(world.asteroids, courses_, static_cast<ShortTick>(tick_),
                                       range, renewed_.data() + range.first);
    });
    std::size_t count = found_[0];
    for (std::size_t i = 1; i < found_.size(); ++i) {
      const Slot* const own = renewed_.data() + part_at(i).of(checked_extent_).first;
      std::memmove(renewed_.data() + count, own, found_[i] * sizeof(Slot));
      count += found_[i];
    }
    return {renewed_.data(), count};
  }

  /// In three passes, since each knows what memory it will need only from the one before.
  void renew(const World& world, std::span<const Slot> slots) {
    for (const Slot slot : slots) sim::prefetch(swept_bounds_[slot]);
    const auto prefetch_cell = [&](Slot slot) { grid_.prefetch_cell(swept_bounds_[slot].center); };
    look_ahead<16>(slots, prefetch_cell, [&](Slot slot) {
      if (swept_bounds_[slot].radius_m > 0) grid_.remove(slot, swept_bounds_[slot].center);
    });
    look_ahead<8>(
        slots, [&](Slot slot) { prefetch_body(world.asteroids, slot); },
        [&](Slot slot) { set_course(world, slot); });
    look_ahead<16>(slots, prefetch_cell, [&](Slot slot) {
      if (swept_bounds_[slot].radius_m > 0) grid_.insert(slot, swept_bounds_[slot]);
    });
  }

  void prefetch_body(const Asteroids& asteroids, Slot slot) const {
    courses_.prefetch(slot);
    for (int axis = 0; axis < 3; ++axis) {
      sim::prefetch(asteroids.position.lane(axis)[slot]);
      sim::prefetch(asteroids.velocity.lane(axis)[slot]);
    }
    sim::prefetch(asteroids.radius_m[slot]);
  }

  void set_course(const World& world, Slot slot) {
    swept_bounds_[slot] = {};
    if (world.asteroids.radius_m[slot] == 0) return courses_.set(slot, {});
    const Space& space = world.space();
    const Sphere body = world.asteroids.bounds(slot);
    const Position stride = space.stride(world.asteroids.velocity[slot]);
    const float step_m = length(space.offset({}, stride));
    // The bounds are centred on the middle of the course, which is `half` ticks from either end.
    const std::uint32_t most = (kSlowCourseTicks + slot % kSlowCourseTicks) / 2;
    const float spare_m = std::max(0.0F, swept_radius_m_ - body.radius_m);
    const auto half = step_m * static_cast<float>(most) <= spare_m
                          ? most
                          : static_cast<std::uint32_t>(spare_m / step_m);
    const auto now = static_cast<ShortTick>(tick_);
    courses_.set(slot, {body.center - stride * now, stride, body.radius_m, now + 2 * half});
    swept_bounds_[slot] = {body.center + stride * half,
                           body.radius_m + step_m * static_cast<float>(half)};
  }

  void relist_all_pairs(const World& world) {
    std::size_t count = 0;
    for (const Slot slot : world.asteroids.live()) renewed_[count++] = slot;
    pair_count_ = 0;
    relist_pairs_of(world, {renewed_.data(), count});
  }

  void relist_pairs_of(const World& world, std::span<const Slot> slots) {
    for (const Slot slot : slots) is_renewed_[slot] = true;
    Pair* const first = pairs_.data();
    Pair* const kept = std::remove_if(first, first + pair_count_, [&](const Pair& pair) {
      return is_renewed_[pair.a] || is_renewed_[pair.b];
    });
    const std::span room(kept, first + pairs_.size());
    in_parts([&](Part part) {
      found_[part.index] = find_pairs(world.space(), part.of(slots), part.of(room));
    });
    for (const Slot slot : slots) is_renewed_[slot] = false;

    pair_count_ = kept - first;
    for (std::size_t i = 0; i < found_.size(); ++i) {
      const std::span<Pair> own = part_at(i).of(room);
      pairs_complete_ = found_[i] <= own.size();
      if (!pairs_complete_) {
        relist_wait_ticks_ = kRelistWaitTicks;
        return;
      }
      std::memmove(first + pair_count_, own.data(), found_[i] * sizeof(Pair));
      pair_count_ += found_[i];
    }
  }

  /// Returns how many it wrote, or more than `out` holds if they do not fit.
  std::size_t find_pairs(const Space& space, std::span<const Slot> slots,
                         std::span<Pair> out) const {
    const auto now = static_cast<ShortTick>(tick_);
    std::size_t count = 0;
    // Neighbours wait here while their courses are fetched.
    std::array<std::pair<Slot, Slot>, 64> waiting;
    std::size_t waiting_count = 0;
    const auto compare_waiting = [&] {
      for (const auto& [slot, other] : std::span(waiting).first(std::exchange(waiting_count, 0))) {
        const auto tick = earliest_meeting(space, courses_[slot], courses_[other], now);
        if (tick && count++ < out.size()) {
          out[count - 1] = {std::min(slot, other), std::max(slot, other), *tick};
        }
      }
    };
    const auto search = [&](Slot slot) {
      if (swept_bounds_[slot].radius_m == 0 || count > out.size()) return;
      grid_.for_each_touching(swept_bounds_[slot], [&](std::span<const Slot> others) {
        for (const Slot other : others) {
          if (waiting_count == waiting.size()) compare_waiting();
          sim::prefetch(courses_[other]);
          waiting[waiting_count] = {slot, other};
          // Two that are both renewed find each other, and the lower one lists the pair.
          waiting_count += is_renewed_[other] && other <= slot ? 0 : 1;
        }
      });
    };
    look_ahead<2>(
        slots, [&](Slot slot) { grid_.prefetch_cells_near(swept_bounds_[slot]); }, search);
    compare_waiting();
    return count;
  }

  void visit_contacts_in_batches(const World& world, FunctionRef<void(Slot, Slot)> visit) {
    Pair* const heap = pairs_.data();
    for (const Slot a : world.asteroids.live()) {
      // Each batch is the lowest neighbours above the last one visited.
      for (Slot last = a;;) {
        std::size_t size = 0;
        for_each_near(world, world.asteroids.bounds(a), [&](Slot b) {
          if (b <= last || !touching(world, a, b)) return;
          if (size == pairs_.size()) {
            if (b > heap[0].b) return;
            std::pop_heap(heap, heap + size--);
          }
          heap[size++] = {a, b, 0};
          std::push_heap(heap, heap + size);
        });
        std::sort_heap(heap, heap + size);
        for (const Pair& pair : std::span(heap, size)) visit(a, pair.b);
        if (size < pairs_.size()) break;
        last = heap[size - 1].b;
      }
    }
  }

  const Kernels* kernels_;
  JobSystem* jobs_;
  std::vector<std::size_t> found_;  ///< By part of a loop: how many items it listed.
  std::optional<std::uint8_t> level_;
  Tick tick_ = 0;
  Slot checked_extent_ = 0;
  float swept_radius_m_ = 0;  ///< The radius of the largest.

  Grid grid_;
  std::vector<Sphere> swept_bounds_;  ///< Of radius 0 for a slot without a course.
  Courses courses_;
  std::vector<Slot> renewed_;
  std::vector<bool> is_renewed_;

  std::vector<Pair> pairs_;
  std::size_t pair_count_ = 0;
  bool pairs_complete_ = false;
  std::uint32_t relist_wait_ticks_ = 0;
};

}  // namespace

std::unique_ptr<Physics> make_fast_physics(const World& world, const PhysicsOptions& options) {
  return std::make_unique<FastPhysics>(world.asteroids.capacity(), options);
}

}  // namespace kirkwood::sim
