#pragma once

#include "sim/math/vector.hpp"

namespace kirkwood::sim {

/// One side of a collision.
struct Collider {
  Vec3 velocity;
  float mass_kg;
  float speed_cap_mps;
};

/// Bounces two touching spheres, without friction, if they are approaching. `offset` leads from
/// a's centre to b's. Momentum is always conserved: where a speed cap would be passed, the impulse
/// shrinks for both. Returns the impact energy in joules, which is 0 if nothing changed.
inline float bounce(Collider& a, Collider& b, Vec3 offset, float restitution) {
  const Vec3 normal = direction(offset);
  const float closing_mps = dot(a.velocity - b.velocity, normal);
  if (!(closing_mps > 0)) return 0;
  const float reduced_kg = a.mass_kg * b.mass_kg / (a.mass_kg + b.mass_kg);
  float impulse = (1 + restitution) * reduced_kg * closing_mps;
  const float most_for_a = a.mass_kg * room_along(a.velocity, -normal, a.speed_cap_mps);
  const float most_for_b = b.mass_kg * room_along(b.velocity, normal, b.speed_cap_mps);
  if (most_for_a < impulse) impulse = most_for_a;
  if (most_for_b < impulse) impulse = most_for_b;
  a.velocity -= normal * (impulse / a.mass_kg);
  b.velocity += normal * (impulse / b.mass_kg);
  // ½·μ·v² of the approach, less what a cap left of it, which may count in a later tick.
  const float unstopped_mps = closing_mps - impulse / reduced_kg;
  const float left_mps = unstopped_mps > 0 ? unstopped_mps : 0.0F;
  return 0.5F * reduced_kg * (closing_mps * closing_mps - left_mps * left_mps);
}

}  // namespace kirkwood::sim
