#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <vector>

#include "tests/bench/peer.hpp"

namespace kirkwood::tests {
namespace {

btVector3 to_bullet(sim::Vec3 v) {
  return {v.x, v.y, v.z};
}

class BulletField final : public Peer {
 public:
  explicit BulletField(const sim::World& world);
  ~BulletField() override;

  void step() override { world_.stepSimulation(sim::kTickSeconds, 0); }
  void wrap() override;
  bool has_collided() const override { return collided_; }

 private:
  sim::Vec3 size_m_;
  bool collided_ = false;
  std::vector<std::unique_ptr<btSphereShape>> shapes_;  ///< By rank.
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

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

void BulletField::wrap() {
  for (const auto& body : bodies_) {
    btVector3& origin = body->getWorldTransform().getOrigin();
    for (int axis = 0; axis < 3; ++axis) {
      origin[axis] -= size_m_[axis] * std::floor(origin[axis] / size_m_[axis]);
    }
  }
  for (int i = 0; i < dispatcher_.getNumManifolds() && !collided_; ++i) {
    collided_ = dispatcher_.getManifoldByIndexInternal(i)->getNumContacts() > 0;
  }
}

}  // namespace

std::unique_ptr<Peer> copy_to_bullet(const sim::World& world) {
  return std::make_unique<BulletField>(world);
}

}  // namespace kirkwood::tests
