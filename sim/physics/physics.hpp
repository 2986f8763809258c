#pragma once

// Collision detection and motion for the asteroids, which may number a million. A tick is defined
// as testing every pair in slot order. The implementation in fast_physics.cpp finds the same pairs
// with a broad phase, and the tests hold it to a plain all-pairs one.

#include "sim/base/function_ref.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::sim {

/// Whether two live asteroids are in contact. This is the definition; kernels match it bit for bit.
inline bool touching(const World& world, Slot a, Slot b) {
  const Asteroids& asteroids = world.asteroids;
  return world.space().within(asteroids.position[a], asteroids.position[b],
                              asteroids.radius_m[a] + asteroids.radius_m[b]);
}

/// The parts of a tick whose cost grows with the number of asteroids. An implementation chooses
/// how they are computed and never what results, so it is neither hashed nor saved.
/// No method allocates.
class Physics {
 public:
  virtual ~Physics() = default;

  /// Catches up with any change to the asteroids. Queries hold until one is next moved, made or
  /// removed. It only reads the world and runs no job, so it can be a job itself.
  virtual void refresh(const World& world) = 0;

  /// Visits each pair a < b that is `touching`, ordered by a, then b.
  /// `visit` may change velocities.
  virtual void for_each_contact(const World& world, FunctionRef<void(Slot, Slot)> visit) = 0;

  /// Visits, once each, every live asteroid that `area` touches. It may visit others too, and the
  /// order is unspecified, so nothing in the state may depend on either.
  virtual void for_each_near(const World& world, const Sphere& area,
                             FunctionRef<void(Slot)> visit) const = 0;

  /// Moves, tumbles and cools every asteroid by one tick. The caller then advances the tick.
  virtual void integrate(World& world) = 0;
};

}  // namespace kirkwood::sim
