#include "tests/bench/peer.hpp"

#ifdef KIRKWOOD_JOLT

#include <Jolt/Jolt.h>
// Jolt.h has to come first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <stdexcept>
#include <vector>

namespace kirkwood::tests {
namespace {

JPH::Vec3 to_jolt(sim::Vec3 v) {
  return {v.x, v.y, v.z};
}

struct Library {
  Library() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
  }
};

struct OneLayer final : JPH::BroadPhaseLayerInterface {
  JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override {
    return JPH::BroadPhaseLayer(0);
  }
};

struct Witness final : JPH::ContactListener {
  void OnContactAdded(const JPH::Body& /*a*/, const JPH::Body& /*b*/,
                      const JPH::ContactManifold& /*manifold*/,
                      JPH::ContactSettings& /*settings*/) override {
    collided = true;
  }
  bool collided = false;
};

class JoltField final : public Peer {
 public:
  explicit JoltField(const sim::World& world) : size_m_(world.space().size_m) {
    const sim::Asteroids& asteroids = world.asteroids;
    const JPH::uint count = asteroids.count();
    system_.Init(count, 0, count, count / 10 + 1024, layers_, broad_filter_, pair_filter_);
    system_.SetGravity(JPH::Vec3::sZero());
    system_.SetContactListener(&witness_);
    JPH::PhysicsSettings physics;
    physics.mNumVelocitySteps = 2;
    physics.mNumPositionSteps = 1;
    physics.mAllowSleeping = false;
    physics.mMinVelocityForRestitution = 0;
    system_.SetPhysicsSettings(physics);

    std::vector<JPH::Ref<JPH::Shape>> shapes;
    for (int rank = 0; rank <= sim::kMaxRank; ++rank) {
      shapes.emplace_back(new JPH::SphereShape(world.tuning().radius_of_rank_m(rank)));
    }
    for (const sim::Slot slot : asteroids.live()) {
      const sim::Quat q = asteroids.orientation[slot];
      JPH::BodyCreationSettings body(
          shapes[asteroids.rank[slot]].GetPtr(),
          to_jolt(sim::Vec3(asteroids.position[slot]) * world.space().metres_per_unit),
          JPH::Quat(q.x, q.y, q.z, q.w), JPH::EMotionType::Dynamic, 0);
      body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
      body.mMassPropertiesOverride.mMass = asteroids.mass_kg[slot];
      body.mLinearVelocity = to_jolt(asteroids.velocity[slot]);
      body.mAngularVelocity = to_jolt(asteroids.spin[slot]);
      body.mRestitution = 1;
      body.mFriction = body.mLinearDamping = body.mAngularDamping = 0;
      body.mAllowSleeping = false;
      ids_.push_back(bodies().CreateAndAddBody(body, JPH::EActivation::Activate));
    }
    system_.OptimizeBroadPhase();
  }

  void step() override {
    if (system_.Update(sim::kTickSeconds, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None) {
      throw std::runtime_error("Jolt ran out of room for contacts");
    }
  }

  void wrap() override {
    for (const JPH::BodyID id : ids_) {
      const JPH::Vec3 at = bodies().GetPosition(id);
      const sim::Vec3 now(at.GetX(), at.GetY(), at.GetZ());
      const sim::Vec3 inside = now - size_m_ * glm::floor(now / size_m_);
      if (inside != now) bodies().SetPosition(id, to_jolt(inside), JPH::EActivation::DontActivate);
    }
  }

  bool has_collided() const override { return witness_.collided; }

 private:
  JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }

  sim::Vec3 size_m_;
  OneLayer layers_;
  JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;
  Witness witness_;
  JPH::TempAllocatorImpl scratch_{128 << 20};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;
  std::vector<JPH::BodyID> ids_;
};

}  // namespace

std::unique_ptr<Peer> copy_to_jolt(const sim::World& world) {
  static const Library library;
  return std::make_unique<JoltField>(world);
}

}  // namespace kirkwood::tests

#else

std::unique_ptr<kirkwood::tests::Peer> kirkwood::tests::copy_to_jolt(const sim::World& /*world*/) {
  return nullptr;
}

#endif
