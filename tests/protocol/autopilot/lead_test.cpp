#include "protocol/autopilot/lead.hpp"

#include <gtest/gtest.h>

#include "sim/math/random.hpp"

namespace kirkwood::autopilot {
namespace {

using sim::Vec3;

TEST(Lead, ShotMeetsABodyInStraightFlight) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    std::uint64_t state = seed;
    sim::Random random(state);
    const Motion body{random.in_cube(100), random.in_cube(100)};
    const Lead shot = lead(body, 180).value_or(Lead{});
    const Vec3 meeting = body.offset_m + body.velocity_mps * shot.flight_s;
    ASSERT_GT(shot.flight_s, 0) << "seed " << seed;
    ASSERT_LT(sim::length(meeting - shot.aim * (180 * shot.flight_s)), 0.01F) << "seed " << seed;
  }
}

TEST(Lead, ShotMeetsABodyThatAcceleratesTickByTick) {
  for (const float accelerating_s : {0.2F, 5.0F}) {
    const Motion body{{0, 0, -90}, {10, 0, 0}, {0, 30, 0}, accelerating_s};
    const Lead shot = lead(body, 180).value_or(Lead{});
    Vec3 gap = body.offset_m;
    Vec3 velocity = body.velocity_mps - shot.aim * 180.0F;
    for (std::uint32_t tick = 0; tick < sim::to_ticks(shot.flight_s); ++tick) {
      if (tick < sim::to_ticks(accelerating_s)) {
        velocity += body.acceleration_mps2 * sim::kTickSeconds;
      }
      gap += velocity * sim::kTickSeconds;
    }
    EXPECT_LT(sim::length(gap), 1.6F) << "half a tick of flight";
    EXPECT_LT(sim::length(sim::cross(gap, sim::direction(velocity))), 0.02F);
  }
}

TEST(Lead, AFasterBodyCanBeMetOnlyIfItApproaches) {
  EXPECT_FALSE(lead({{50, 0, 0}, {200, 0, 0}}, 100));
  EXPECT_FALSE(lead({{50, 0, 0}, {100, 0, 0}}, 100));
  EXPECT_FALSE(lead({{50, 0, 0}, {0, 200, 0}}, 100));
  EXPECT_NEAR(lead({{60, 0, 0}, {-200, 0, 0}}, 100).value_or(Lead{}).flight_s, 0.2F, 1e-5F);
  EXPECT_NEAR(lead({{60, 0, 0}, {-100, 0, 0}}, 100).value_or(Lead{}).flight_s, 0.3F, 1e-5F);
}

}  // namespace
}  // namespace kirkwood::autopilot
