#include "sim/play/bursts.hpp"

#include "sim/play/pickups.hpp"
#include "sim/play/spawning.hpp"

namespace kirkwood::sim {
namespace {

constexpr std::size_t kMaxFragments = 8;

/// Fills `spread` with vectors of about unit length that sum to zero.
void draw_spread(Random random, std::span<Vec3> spread) {
  Vec3 sum(0);
  for (Vec3& each : spread) {
    // Leaning away from the others keeps fragments from starting inside each other.
    each = direction(random.unit_vector() - sum * 0.8F);
    sum += each;
  }
  for (Vec3& each : spread) each -= sum / static_cast<float>(spread.size());
}

/// The largest kick that leaves every fragment within the speed cap.
float kick_speed(Vec3 velocity, std::span<const Vec3> spread, const Tuning& tuning) {
  float kick_mps = tuning.asteroid_kick_mps;
  for (const Vec3 each : spread) {
    const float room_mps = room_along(velocity, direction(each), tuning.world_speed_cap_mps);
    if (length(each) * kick_mps > room_mps) kick_mps = room_mps / length(each);
  }
  return kick_mps;
}

}  // namespace

void strike_asteroid(World& world, Slot slot, Vec3 way, const Strike& strike) {
  Asteroids& asteroids = world.asteroids;
  const Tuning& tuning = world.tuning();
  const Vec3 velocity = asteroids.velocity[slot];
  const Vec3 push = direction(way) * (strike.push_newton_s / asteroids.mass_kg[slot]);
  asteroids.velocity.set(slot, limit_length(velocity + push, tuning.world_speed_cap_mps));

  const AsteroidKind kind = asteroids.colour[slot];
  float heat = asteroids.heat[slot];
  heat += tuning.heat_per_hit(kind, asteroids.rank[slot]) * strike.heat_hits;
  asteroids.heat.set(slot, std::min(1.0F, heat));
  if (tuning.asteroid_credit_kills) asteroids.pusher[slot] = strike.seat;
}

bool is_ready_to_burst(const World& world, Slot slot) {
  return world.asteroids.heat[slot] >= 1 && world.asteroids.colour[slot] != AsteroidKind::Iron;
}

Count burst_score(const World& world, Slot slot) {
  return world.tuning().score_asteroid * (world.asteroids.rank[slot] + 1);
}

void burst_asteroid(const Context& context, Slot slot, SeatId shooter) {
  World& world = context.world;
  Asteroids& asteroids = world.asteroids;
  const Sphere body = asteroids.bounds(slot);
  const Vec3 velocity = asteroids.velocity[slot];
  const AsteroidKind kind = asteroids.colour[slot];
  const int fragment_rank = asteroids.rank[slot] - 1;
  const SeatId pusher = asteroids.pusher[slot];
  asteroids.free(slot);
  if (world.match.phase() != Phase::WarmUp) ++world.match.bursts();
  context.report({.kind = EventKind::AsteroidBurst,
                  .seat = shooter,
                  .detail = static_cast<std::uint8_t>(kind),
                  .position = body.center,
                  .size = body.radius_m});
  drop_pickup(world, body.center, velocity);
  if (fragment_rank < 0) return;

  std::array<Vec3, kMaxFragments> storage{};
  const std::span spread(storage.data(), std::min(world.tuning().asteroid_fragments,
                                                  asteroids.capacity() - asteroids.count()));
  draw_spread(world.random(), spread);
  const float kick_mps = kick_speed(velocity, spread, world.tuning());
  for (const Vec3 each : spread) {
    const Slot fragment = add_asteroid(
        world, fragment_rank, kind, world.space().moved(body.center, each * (0.6F * body.radius_m)),
        velocity + each * kick_mps);
    if (fragment != kNoSlot) asteroids.pusher[fragment] = pusher;
  }
}

}  // namespace kirkwood::sim
