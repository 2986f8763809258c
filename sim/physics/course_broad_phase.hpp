#pragma once

// The broad phase that looks ahead. Between pushes an asteroid follows an exact straight course.
// Each is given a course for the next few seconds, and a proxy in the grid: its swept bounds, the
// sphere that holds that whole stretch. When a course is set, it is compared with those whose swept
// bounds touch its own, and the few pairs that will meet are listed with the tick at which to start
// testing them.
//
// A course is renewed when it ends or its asteroid is pushed. A few are renewed in every tick, so
// there is no periodic rebuild, and the other asteroids cost nothing.

#include <utility>

#include "sim/base/bounded_list.hpp"
#include "sim/physics/contact_list.hpp"
#include "sim/physics/grid.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::sim {

/// Only making it allocates.
class CourseBroadPhase {
 public:
  CourseBroadPhase(Slot capacity, std::size_t most_pairs, const Kernels& kernels, JobSystem* jobs);

  /// Forgets everything, and sets a course for each asteroid.
  void restart(const World& world);
  /// Renews the courses that have ended or no longer hold. It must be called in every tick.
  void refresh(const World& world);

  /// Finds every pair that is `touching`. After false, for lack of room, it needs a `restart`.
  bool find_contacts(const World& world, ContactList& contacts);
  void for_each_near(Sphere area, FunctionRef<void(Slot)> visit) const;

  /// The work done since the last call, in tests of a grid's bucket. It is the same with any
  /// kernels.
  std::uint64_t take_work() { return std::exchange(work_, 0); }
  /// About how many courses would end in each tick, if no asteroid were pushed.
  float endings_per_tick(const World& world) const;

 private:
  /// Two asteroids that will meet if both keep the courses that they had when it was listed.
  struct Pair {
    Slot a;
    Slot b;
    std::uint16_t from_tick;
    std::uint8_t edition_a;
    std::uint8_t edition_b;
  };
  struct Listed {
    std::size_t pairs = 0;  ///< More than there was room for, if they did not fit.
    std::uint64_t work = 0;
  };

  void fit(const World& world);
  float swept_radius_m(float radius_m) const;
  void renew(const World& world, std::span<const Slot> slots);
  void set_course(const World& world, Slot slot);
  void list_pairs(const Space& space, std::size_t count, JobSystem* jobs);
  Listed find_pairs(const Space& space, std::span<const Slot> slots, std::span<Pair> out) const;

  const Kernels& kernels_;
  JobSystem* jobs_;
  ChangeLog::Cursor changes_;
  ShortTick now_ = 0;
  float spacing_m_ = 0;  ///< Between neighbours, where the level is most crowded.

  Grid grid_;
  // By slot:
  std::vector<Sphere> swept_bounds_;  ///< Of radius 0 for a slot without a course.
  std::vector<Course> courses_;
  DueTicks renewal_ticks_;              ///< The tick after the course's last.
  std::vector<std::uint8_t> editions_;  ///< Rises with each course, and wraps.
  std::vector<std::uint8_t> marks_;

  std::vector<Slot> renewing_;
  BoundedList<Slot> unlisted_;  ///< Those whose new course has yet to be compared with others.
  std::vector<Pair> pairs_;
  std::size_t pair_count_ = 0;
  bool overflowed_ = false;
  std::vector<Listed> listed_;  ///< By part of the loop.
  std::uint64_t work_ = 0;
};

}  // namespace kirkwood::sim
