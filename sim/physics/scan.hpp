#pragma once

// The broad phase for a world of few asteroids, where reading them all costs less than keeping a
// grid. A search scans the pool's own arrays. Contacts come from a neighbour list: the pairs that
// could touch within the next half second. It is made anew when that time is up, and an asteroid
// that is pushed meanwhile adds its new pairs.

#include "sim/base/bounded_list.hpp"
#include "sim/physics/contact_list.hpp"
#include "sim/physics/kernels.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::sim {

/// Only making it allocates.
class Scan {
 public:
  /// A world that has ever used more slots is better served by the other broad phases.
  static constexpr Slot kMostSlots = 512;

  Scan(std::size_t most_pairs, const Kernels& kernels) : kernels_(kernels), pairs_(most_pairs) {}

  /// For a world that has been replaced.
  void restart() { listed_until_ = 0; }
  /// As `Physics::for_each_contact`. It visits none and returns false if the list has no room.
  bool for_each_contact(const World& world, FunctionRef<void(Slot, Slot)> visit);
  void for_each_near(const World& world, const Sphere& area, FunctionRef<void(Slot)> visit) const;

 private:
  bool update_pairs(const World& world);
  bool add_pairs(const World& world, Slot slot, Slot first_other);

  const Kernels& kernels_;
  BoundedList<Contact> pairs_;  ///< In order. Some may no longer be near, or alive.
  Tick listed_until_ = 0;
  ChangeLog::Cursor changes_;
};

}  // namespace kirkwood::sim
