#pragma once

#include "sim/step.hpp"

namespace kirkwood::tests {

/// The definition of a tick, with nothing done for speed: the oracle for the fast path.
class AllPairsPhysics : public sim::Physics {
 public:
  void refresh(const sim::World& /*world*/) override {}

  void for_each_contact(const sim::World& world,
                        sim::FunctionRef<void(sim::Slot, sim::Slot)> visit) override {
    for (const sim::Slot a : world.asteroids.live()) {
      for (sim::Slot b = a + 1; b < world.asteroids.extent(); ++b) {
        if (!world.asteroids.is_live(b) || !sim::touching(world, a, b)) continue;
        ++contacts_;
        visit(a, b);
      }
    }
  }

  /// Visits everything, which is the most that the contract allows.
  void for_each_near(const sim::World& world, const sim::Sphere& /*area*/,
                     sim::FunctionRef<void(sim::Slot)> visit) const override {
    for (const sim::Slot slot : world.asteroids.live()) visit(slot);
  }

  void integrate(sim::World& world) override {
    sim::Asteroids& asteroids = world.asteroids;
    for (const sim::Slot slot : asteroids.live()) {
      asteroids.position.set(
          slot, asteroids.position[slot] + world.space().stride(asteroids.velocity[slot]));
      asteroids.orientation.set(slot,
                                sim::tumble(asteroids.orientation[slot], asteroids.spin[slot]));
      const float left = asteroids.heat[slot] - asteroids.heat_rate[slot] * sim::kTickSeconds;
      asteroids.heat.set(slot, left > 0 ? left : 0.0F);
    }
  }

  /// How many it has visited in all.
  std::size_t contacts() const { return contacts_; }

 private:
  std::size_t contacts_ = 0;
};

}  // namespace kirkwood::tests
