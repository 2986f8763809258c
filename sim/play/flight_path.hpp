#pragma once

#include <optional>
#include <tuple>

#include "sim/physics/sweep.hpp"
#include "sim/play/actors.hpp"

namespace kirkwood::sim {

/// Sweeps a shot, a bolt or a missile along its path through this tick, and keeps the first thing
/// that it meets: on a tie, by TargetKind, then the lowest slot.
class FlightPath {
 public:
  FlightPath(const Context& context, const Bodies& pool, Slot slot, float radius_m)
      : world_(context.world),
        physics_(context.physics),
        start_(pool.position[slot]),
        velocity_(pool.velocity[slot]),
        radius_m_(radius_m),
        hit_{.shot = slot} {}

  void test(TargetKind kind, const Bodies& pool, Slot slot, float radius_m) {
    const std::optional<float> when =
        sweep(world_.space().offset(start_, pool.position[slot]),
              (velocity_ - pool.velocity[slot]) * kTickSeconds, radius_m + radius_m_);
    if (when && std::tie(*when, kind, slot) < std::tie(soonest_, hit_.kind, hit_.target)) {
      soonest_ = *when;
      hit_.kind = kind;
      hit_.target = slot;
    }
  }

  void test_asteroids() {
    const Vec3 half_path = velocity_ * (kTickSeconds / 2);
    const Sphere bounds{
        world_.space().moved(start_, half_path),
        length(half_path) + radius_m_ + 2 * world_.tuning().world_speed_cap_mps * kTickSeconds};
    physics_.for_each_near(world_, bounds, [&](Slot slot) {
      test(TargetKind::Asteroid, world_.asteroids, slot, world_.asteroids.radius_m[slot]);
    });
  }

  template <class Predicate>
  void test_ships(Predicate can_hit) {
    for (const Slot seat : world_.ships.live()) {
      if (!world_.ships.is_flying(seat) || !can_hit(seat)) continue;
      test(TargetKind::Ship, world_.ships, seat, world_.tuning().ship_radius_m);
    }
  }

  /// All that stops a weapon of this player's: asteroids, rivals, drones and actors.
  void test_for_player(SeatId owner) {
    test_asteroids();
    if (world_.mode().rivals) test_ships([&](Slot seat) { return world_.are_rivals(owner, seat); });
    for (const Slot drone : world_.drones.live()) {
      test(TargetKind::Drone, world_.drones, drone, world_.tuning().drone_radius_m);
    }
    for (const Slot actor : world_.actors.live()) {
      test(TargetKind::Actor, world_.actors, actor, bounds_of(world_, actor).radius_m);
    }
    hit_.shooter = owner;
  }

  std::optional<Hit> first_hit() const {
    if (hit_.target == kNoSlot) return std::nullopt;
    Hit hit = hit_;
    hit.position = world_.space().moved(start_, velocity_ * (soonest_ * kTickSeconds));
    return hit;
  }

 private:
  const World& world_;
  const Physics& physics_;
  Position start_;
  Vec3 velocity_;
  float radius_m_;
  Hit hit_;
  float soonest_ = 2;
};

}  // namespace kirkwood::sim
