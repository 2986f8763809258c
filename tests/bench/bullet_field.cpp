#include "tests/bench/bullet_field.hpp"

#include <cmath>

namespace kirkwood::tests {
namespace {

btVector3 to_bullet(sim::Vec3 v) {
  return {v.x, v.y, v.z};
}

}  // namespace

BulletField::BulletField(const sim::World& world) : size_m_(world.space().size_m) {
  gDbvtMargin = 1;  // With the default, far more bodies move in the tree on every tick.
  world_.setGravity({0, 0, 0});
  world_.getSolverInfo().m_numIterations = 2;
  for (int rank = 0; rank <= sim::kMaxRank; ++rank) {
    shapes_.push_back(std::make_unique<btSphereShape>(world.tuning().radius_of_rank_m(rank)));
  }

  const sim::Asteroids& asteroids = world.asteroids;
  for (const sim::Slot slot : asteroids.live()) {
    btSphereShape& shape = *shapes_[asteroids.rank[slot]];
    btRigidBody::btRigidBodyConstructionInfo info(asteroids.mass_kg[slot], nullptr, &shape);
    shape.calculateLocalInertia(info.m_mass, info.m_localInertia);
    const sim::Quat q = asteroids.orientation[slot];
    info.m_startWorldTransform =
        btTransform(btQuaternion(q.x, q.y, q.z, q.w),
                    to_bullet(sim::Vec3(asteroids.position[slot]) * world.space().metres_per_unit));
    info.m_restitution = 1;
    info.m_friction = 0;
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
    body.setLinearVelocity(to_bullet(asteroids.velocity[slot]));
    body.setAngularVelocity(to_bullet(asteroids.spin[slot]));
    body.setActivationState(DISABLE_DEACTIVATION);
    body.setFlags(0);  // Spheres need no gyroscopic term.
    world_.addRigidBody(&body);
  }
}

BulletField::~BulletField() {
  // Bullet searches all pairs for each body that it removes, which takes minutes in a large field
  // unless the pairs go first.
  struct RemoveAll : btOverlapCallback {
    bool processOverlap(btBroadphasePair& /*pair*/) override { return true; }
  } remove_all;
  world_.getPairCache()->processAllOverlappingPairs(&remove_all, &dispatcher_);
}

void BulletField::step() {
  world_.stepSimulation(sim::kTickSeconds, 0);
}

void BulletField::wrap() {
  for (const auto& body : bodies_) {
    btVector3& origin = body->getWorldTransform().getOrigin();
    for (int axis = 0; axis < 3; ++axis) {
      origin[axis] -= size_m_[axis] * std::floor(origin[axis] / size_m_[axis]);
    }
  }
}

int BulletField::touching_pairs() const {
  int pairs = 0;
  for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
    pairs += dispatcher_.getManifoldByIndexInternal(i)->getNumContacts() > 0 ? 1 : 0;
  }
  return pairs;
}

}  // namespace kirkwood::tests
