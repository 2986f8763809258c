#include "protocol/wire/compact.hpp"

#include <gtest/gtest.h>

#include <bit>

#include "sim/math/random.hpp"

namespace kirkwood::protocol {
namespace {

float largest_axis(sim::Vec3 v) {
  return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

float angle_rad(sim::Quat a, sim::Quat b) {
  const sim::Quat turn = a * sim::Quat(b.w, -b.x, -b.y, -b.z);
  return 2 * std::asin(std::min(sim::length({turn.x, turn.y, turn.z}), 1.0F));
}

/// The value of an optional, whose absence fails the test.
template <class T>
T must(std::optional<T> value) {
  if (!value) throw std::runtime_error("it did not fit its compact struct");
  return *value;
}

struct Compact : testing::Test {
  std::uint64_t random_state = 1;
  sim::Random random{random_state};
  sim::Space space{sim::Vec3(240, 1000, 20000)};
  sim::Tuning tuning;
  CodecContext context{1000, space, tuning, {0xFFFF'FF00, 5, 1U << 31}};

  sim::Position at(sim::Vec3 offset_m) const { return space.moved(context.origin, offset_m); }
  float error_m(sim::Position a, sim::Position b) const { return largest_axis(space.offset(a, b)); }

  Track track(sim::Id id, sim::Position position, sim::Vec3 velocity) const {
    return {id, context.tick, position, velocity, space.stride(velocity)};
  }

  AsteroidView ice(sim::Vec3 velocity) {
    return {track({999'999, 54321}, at(random.in_cube(5000)), velocity),
            8,
            0,
            tuning.ice_cooling_per_s,
            2,
            sim::AsteroidKind::Ice,
            random.in_cube(1),
            random.orientation(),
            context.tick};
  }

  template <class Struct>
  Struct noise() {
    std::array<std::uint8_t, sizeof(Struct)> bytes{};
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.below(256));
    return std::bit_cast<Struct>(bytes);
  }
};

TEST_F(Compact, AnAsteroidKeepsItsExactCourseAndSize) {
  for (int i = 0; i < 1000; ++i) {
    const AsteroidView sent = ice(random.in_cube(28));
    const AsteroidView got = expand_asteroid(must(compress_asteroid(sent, context)), context);
    ASSERT_EQ(got.id, sent.id);
    ASSERT_EQ(got.position_at(100'000), sent.position_at(100'000));
    ASSERT_LT(largest_axis(got.velocity - sent.velocity), 0.001F);
    ASSERT_EQ(got.radius_m, 8);
    ASSERT_EQ(got.heat_rate, tuning.ice_cooling_per_s);
    ASSERT_EQ(got.rank, 2);
    ASSERT_EQ(got.kind, sim::AsteroidKind::Ice);
    ASSERT_LT(largest_axis(got.spin - sent.spin), 0.034F);
    ASSERT_LT(angle_rad(got.orientation, sent.orientation), 0.03F);
  }
}

TEST_F(Compact, AMoveIsExactAndNamesItsAsteroid) {
  for (int i = 0; i < 1000; ++i) {
    const AsteroidView sent = ice(random.in_cube(28));
    const wire::CompactMove move = must(compress_move(sent));
    ASSERT_EQ(slot_of(move), sent.id.slot);
    ASSERT_TRUE(is_for(move, sent.id));
    ASSERT_FALSE(is_for(move, {sent.id.slot, 54319}));
    AsteroidView got = ice({});
    got.heat = 0.5F;
    expand_move(move, context, got);
    ASSERT_EQ(got.position_at(100'000), sent.position_at(100'000));
    ASSERT_EQ(got.heat, 0);
  }
}

TEST_F(Compact, AShipComesBackWithinItsFieldsSteps) {
  for (int i = 0; i < 1000; ++i) {
    const ShipView sent{.seat = 127,
                        .flight = {at(random.in_cube(255)), random.in_cube(200),
                                   random.in_cube(2.4F), random.orientation(), random.fraction()},
                        .input = {{-127, 3, 127}, {-32768, 1000, 32767}, sim::Input::kBoost},
                        .shield = 100 * random.fraction(),
                        .invulnerable = i % 2 == 0};
    const ShipView got = expand_ship(must(compress_ship(sent, context)), context);
    ASSERT_EQ(got.seat, 127);
    ASSERT_EQ(got.invulnerable, sent.invulnerable);
    ASSERT_LT(error_m(got.flight.position, sent.flight.position), 0.004F);
    ASSERT_LT(largest_axis(got.flight.velocity - sent.flight.velocity), 0.004F);
    ASSERT_LT(largest_axis(got.flight.spin - sent.flight.spin), 0.01F);
    ASSERT_LT(angle_rad(got.flight.orientation, sent.flight.orientation), 0.007F);
    ASSERT_NEAR(got.flight.boost, sent.flight.boost, 0.017);
    ASSERT_NEAR(got.shield, sent.shield, 0.2);
    ASSERT_EQ(got.input, (sim::Input{{-127, 3, 127}, {-32766, 1032, 32766}, sim::Input::kBoost}));
  }
}

TEST_F(Compact, AnOffsetReachesTheFarSideOfTheWorld) {
  const DroneView sent{{3, 9}, context.origin + sim::Position(0x7FFF'0000, 0, 0), {1, -2, 3.5F}};
  const DroneView got = expand_drone(must(compress_drone(sent, context)), context);
  EXPECT_EQ(got.id, sent.id);
  EXPECT_LT(error_m(got.position, sent.position), 0.004F);
  EXPECT_EQ(got.velocity, sent.velocity);
}

TEST_F(Compact, ShotsMissilesAndEventsKeepTheirDetails) {
  const Track course = track({40'000, 7}, at({10, -20, 30}), {500, -0.25F, 0});
  const ShotView shot = expand_shot(must(compress_shot({course, 12, 1255}, context)), context);
  EXPECT_EQ(shot.id, course.id);
  EXPECT_LT(error_m(shot.position_at(1054), course.position_at(1054)), 0.004F);
  EXPECT_EQ(shot.owner, 12);
  EXPECT_EQ(shot.expires, 1255U);

  const MissileView missile =
      expand_missile(must(compress_missile({course, 12, 99, 1210}, context)), context);
  EXPECT_EQ(missile.owner, 12);
  EXPECT_EQ(missile.quarry, 99);
  EXPECT_EQ(missile.expires, 1210U);

  const sim::Event sent{sim::EventKind::ShipHit, 1, 2, 3, course.position, 14.25F};
  const sim::Event got = expand_event(must(compress_event(sent, context)), context);
  EXPECT_EQ(std::tie(got.kind, got.seat, got.victim, got.detail, got.size),
            std::tie(sent.kind, sent.seat, sent.victim, sent.detail, sent.size));
  EXPECT_LT(error_m(got.position, sent.position), 0.004F);
}

TEST_F(Compact, WhatDoesNotFitIsLeftToTheFullForm) {
  AsteroidView hot = ice({});
  hot.heat = 0.001F;
  EXPECT_FALSE(compress_asteroid(hot, context));
  EXPECT_FALSE(compress_move(hot));
  EXPECT_FALSE(compress_asteroid(ice({29, 0, 0}), context));
  EXPECT_FALSE(compress_move(ice({-29, 0, 0})));
  AsteroidView odd = ice({});
  odd.radius_m = 9;
  odd.id.slot = 1 << 20;
  EXPECT_FALSE(compress_asteroid(odd, context));
  EXPECT_FALSE(compress_move(odd));

  EXPECT_FALSE(compress_ship({.flight = {.position = at({0, 257, 0})}}, context));
  EXPECT_FALSE(compress_ship({.flight = {.position = at({}), .spin = {3, 0, 0}}}, context));
  EXPECT_FALSE(compress_shot({track({}, at({}), {0, 0, 513}), 0, 1001}, context));
  EXPECT_FALSE(compress_shot({track({}, at({}), {}), 0, 1256}, context));
  EXPECT_FALSE(compress_event({.position = at({}), .size = 256}, context));
}

TEST_F(Compact, AnyBitsExpandToSomethingSafe) {
  for (int i = 0; i < 10'000; ++i) {
    const AsteroidView asteroid = expand_asteroid(noise<wire::CompactAsteroid>(), context);
    ASSERT_LE(asteroid.rank, sim::kMaxRank);
    ASSERT_TRUE(is_known(asteroid.kind));
    ASSERT_NEAR(sim::length_squared(asteroid.orientation), 1, 1e-5);
    const ShipView ship = expand_ship(noise<wire::CompactShip>(), context);
    ASSERT_LT(ship.seat, sim::kMaxSeats);
    ASSERT_LE(ship.flight.boost, 1);
    ASSERT_NEAR(sim::length_squared(ship.flight.orientation), 1, 1e-5);
  }
}

}  // namespace
}  // namespace kirkwood::protocol
