#pragma once

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "sim/state/world.hpp"

namespace kirkwood::tests {

/// A copy of a world's asteroids in Bullet, set up to be as fast as it can fairly be.
class BulletField {
 public:
  explicit BulletField(const sim::World& world);
  ~BulletField();

  /// One tick. This is the only part to time.
  void step();
  /// Brings bodies that left the box back on its other side. Bullet has no wrapping world, so it
  /// is also spared the contacts across the seam.
  void wrap();
  int touching_pairs() const;

 private:
  sim::Vec3 size_m_;
  std::vector<std::unique_ptr<btSphereShape>> shapes_;  ///< By rank.
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace kirkwood::tests
