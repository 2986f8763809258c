#pragma once

#include <memory>

#include "sim/state/world.hpp"

namespace kirkwood::tests {

/// A copy of a world's asteroids in a general engine, set up to be as fast as it can fairly be.
class Peer {
 public:
  virtual ~Peer() = default;

  /// One tick. This is the only part to time.
  virtual void step() = 0;
  /// Brings bodies that left the box back on its other side. The engines have no wrapping world, so
  /// they are also spared the contacts across the seam.
  virtual void wrap() = 0;
  /// Whether any two bodies have touched, which shows that the engine is doing the work.
  virtual bool has_collided() const = 0;
};

std::unique_ptr<Peer> copy_to_bullet(const sim::World& world);
/// Null in a build without Jolt.
std::unique_ptr<Peer> copy_to_jolt(const sim::World& world);

}  // namespace kirkwood::tests
