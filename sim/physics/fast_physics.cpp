// There are three broad phases, which find the same contacts. A level starts by scanning, which
// suits few asteroids, and goes on to courses if it has more. Following courses costs little while
// asteroids fly straight for many ticks before they pass a neighbour or hit one. Sorting them
// afresh in each tick costs several times as much, but always about the same. So it changes to
// sorting when courses have cost more, and no level is much slower than that.

#include <algorithm>

#include "sim/physics/course_broad_phase.hpp"
#include "sim/physics/options.hpp"
#include "sim/physics/scan.hpp"
#include "sim/physics/sorted_grid.hpp"

namespace kirkwood::sim {
namespace {

/// What sorting costs for each asteroid, in the units of `CourseBroadPhase::take_work`.
constexpr std::int64_t kSortingWork = 6;
/// Courses are given up once they have cost this many sortings more than sorting would have. That
/// is about what it takes to go back to them.
constexpr std::int64_t kMostExcessSortings = 20;
/// They are taken up again when under this share of them would be renewed in each tick.
constexpr float kCalmShare = 0.015F;
/// While sorting, how often the grid is fitted and a return is considered.
constexpr Tick kReviewTicks = 64;
/// The wait before a return to courses doubles each time that they are given up, up to this.
constexpr Tick kLongestWaitTicks = 64 * kReviewTicks;
/// When asteroids are being placed one by one, courses take each for less than a sorting.
constexpr int kMostSortingsPerTick = 8;

/// Of the slots below `extent`. Parts meet where a kernel can start.
SlotRange range_of(Part part, Slot extent) {
  const auto start = [&](std::uint64_t index) {
    if (index == part.count) return extent;
    return static_cast<Slot>(extent * index / part.count / Pool::kPadding * Pool::kPadding);
  };
  return {start(part.index), start(part.index + 1)};
}

class FastPhysics final : public Physics {
 public:
  FastPhysics(Slot capacity, const PhysicsOptions& options)
      : kernels_(options.kernels != nullptr ? *options.kernels : available_kernels().front()),
        jobs_(options.jobs),
        choice_(options.broad_phase),
        scan_(options.scratch_pairs.value_or(2 * std::min(capacity, Scan::kMostSlots)), kernels_),
        courses_(capacity, options.scratch_pairs.value_or(capacity * 7 / 8 + 256), kernels_, jobs_),
        sorted_(capacity, kernels_),
        contacts_(options.scratch_pairs.value_or(capacity * 3 / 4 + 128), jobs_) {}

  void refresh(const World& world) override {
    // Another level, or a load that took the world to another time.
    if (level_ != world.match.level() || tick_ != world.tick()) {
      level_ = world.match.level();
      tick_ = world.tick();
      wait_ticks_ = kReviewTicks;
      scanning_ = choice_ == BroadPhase::Cheaper;
      scan_.restart();
      if (!scanning_) return follow_courses(world);
    }
    if (scanning_) {
      if (world.asteroids.extent() > Scan::kMostSlots) follow_courses(world);
      return;
    }
    if (!sorting_) return courses_.refresh(world);
    const std::uint64_t changes = world.asteroids.changes().unread(changes_);
    if (sortings_ > 0 && changes == 0) return;
    if (sortings_ == kMostSortingsPerTick) return follow_courses(world);
    if (sortings_ == 0 && (tick_ - sorting_since_) % kReviewTicks == 0) {
      if (has_calmed(world, changes)) return follow_courses(world);
      sorted_.fit(world);
    }
    sort(world);
  }

  void for_each_contact(const World& world, FunctionRef<void(Slot, Slot)> visit) override {
    if (scanning_ && scan_.for_each_contact(world, visit)) return;
    if (scanning_) follow_courses(world);
    if (!sorting_ && !find_contacts_by_courses(world)) {
      sorting_ = true;
      sorting_since_ = tick_;
      wait_ticks_ = std::min(2 * wait_ticks_, kLongestWaitTicks);
      sorted_.fit(world);
      sort(world);
    }
    if (sorting_ && !sorted_.find_contacts(contacts_)) return visit_in_batches(world, visit);
    for (const Contact contact : contacts_.sorted(world.asteroids.extent())) {
      visit(contact.low(), contact.high());
    }
  }

  void for_each_near(const World& world, const Sphere& area,
                     FunctionRef<void(Slot)> visit) const override {
    if (scanning_) return scan_.for_each_near(world, area, visit);
    sorting_ ? sorted_.for_each_near(area, visit) : courses_.for_each_near(area, visit);
  }

  void integrate(World& world) override {
    if (scanning_) {
      kernels_.integrate(world.asteroids, world.space(), {0, world.asteroids.extent()});
    } else {
      in_parts(jobs_, [&](Part part) {
        kernels_.integrate(world.asteroids, world.space(),
                           range_of(part, world.asteroids.extent()));
      });
    }
    ++tick_;
    sortings_ = 0;
  }

 private:
  void follow_courses(const World& world) {
    scanning_ = sorting_ = false;
    excess_work_.reset();
    courses_.restart(world);
  }

  void sort(const World& world) {
    ++sortings_;
    world.asteroids.changes().skip(changes_);
    sorted_.sort(world);
  }

  /// False if it is time to give them up.
  bool find_contacts_by_courses(const World& world) {
    const std::int64_t sorting_work = kSortingWork * (std::int64_t{world.asteroids.extent()} + 16);
    const bool too_costly = excess_work_.value_or(0) > kMostExcessSortings * sorting_work;
    if (choice_ == BroadPhase::Sorting || (choice_ == BroadPhase::Cheaper && too_costly))
      return false;
    if (!courses_.find_contacts(world, contacts_)) return false;
    const auto work = static_cast<std::int64_t>(courses_.take_work());
    // The first tick compares every course, and says nothing of those to come.
    excess_work_ =
        excess_work_ ? std::max<std::int64_t>(0, *excess_work_ + work - sorting_work) : 0;
    return true;
  }

  bool has_calmed(const World& world, std::uint64_t changes) const {
    if (choice_ == BroadPhase::Sorting || tick_ - sorting_since_ < wait_ticks_) return false;
    const float renewals = courses_.endings_per_tick(world) + static_cast<float>(changes);
    return renewals < kCalmShare * static_cast<float>(world.asteroids.count());
  }

  /// For a pile with more contacts than there is room for. None is ever dropped.
  void visit_in_batches(const World& world, FunctionRef<void(Slot, Slot)> visit) {
    const std::span<Contact> room = contacts_.scratch();
    Contact* const heap = room.data();
    for (const Slot a : world.asteroids.live()) {
      // Each batch is the lowest neighbours above the last one visited.
      for (Slot last = a;;) {
        std::size_t size = 0;
        for_each_near(world, world.asteroids.bounds(a), [&](Slot b) {
          if (b <= last || !touching(world, a, b)) return;
          if (size == room.size()) {
            if (b > heap[0].high()) return;
            std::pop_heap(heap, heap + size--);
          }
          heap[size++] = {a, b};
          std::push_heap(heap, heap + size);
        });
        std::sort_heap(heap, heap + size);
        for (const Contact contact : room.first(size)) visit(a, contact.high());
        if (size < room.size()) break;
        last = heap[size - 1].high();
      }
    }
  }

  const Kernels& kernels_;
  JobSystem* jobs_;
  BroadPhase choice_;
  std::optional<std::uint8_t> level_;
  Tick tick_ = 0;  ///< What the world's should be.
  bool scanning_ = false;
  int sortings_ = 0;  ///< In this tick.

  Scan scan_;
  CourseBroadPhase courses_;
  SortedGrid sorted_;
  ContactList contacts_;

  bool sorting_ = false;
  std::optional<std::int64_t> excess_work_;  ///< Of courses over sorting, lately.
  Tick sorting_since_ = 0;
  Tick wait_ticks_ = kReviewTicks;
  ChangeLog::Cursor changes_;  ///< As of the last sorting.
};

}  // namespace

std::unique_ptr<Physics> make_fast_physics(const World& world, const PhysicsOptions& options) {
  return std::make_unique<FastPhysics>(world.asteroids.capacity(), options);
}

}  // namespace kirkwood::sim
