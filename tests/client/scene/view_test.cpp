#include <gtest/gtest.h>

#include "client/scene/camera_rig.hpp"
#include "client/scene/effects.hpp"
#include "client/scene/layout.hpp"
#include "sim/levels/builtin.hpp"

namespace kirkwood::client {
namespace {

using sim::Vec3;

bool overlap(const Rect& a, const Rect& b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

TEST(Layout, PanesAreEqualAndShareOutTheWindow) {
  for (std::size_t players = 1; players <= kMaxPanes; ++players) {
    const Layout layout = split_screen(players, 1281, 721);
    ASSERT_EQ(layout.count, players);
    ASSERT_EQ(layout.spare.has_value(), players == 3);
    std::vector<Rect> areas(layout.panes.begin(), layout.panes.begin() + players);
    if (layout.spare) areas.push_back(*layout.spare);
    for (const Rect& area : areas) {
      EXPECT_EQ(area.width, areas[0].width);
      EXPECT_EQ(area.height, areas[0].height);
      EXPECT_LE(area.x + area.width, 1281);
      EXPECT_LE(area.y + area.height, 721);
      EXPECT_GT(area.width * area.height * areas.size(), 0.99F * 1281 * 721);
      for (const Rect& other : areas) EXPECT_EQ(overlap(area, other), &area == &other);
    }
  }
}

TEST(Layout, TwoPlayersAreStackedUnlessTheWindowIsVeryWide) {
  EXPECT_EQ(split_screen(2, 1920, 1080).panes[1].width, 1920);
  EXPECT_EQ(split_screen(2, 3440, 1440).panes[1].height, 1440);
}

TEST(Layout, AWidePaneHasItsHorizontalViewCapped) {
  EXPECT_EQ(tan_half_fov_y({0, 0, 1920, 1080}), kTanHalfFovY);
  EXPECT_FLOAT_EQ(tan_half_fov_y({0, 0, 1920, 540}) * 1920 / 540, kMaxTanHalfFovX);
  EXPECT_EQ(tan_half_fov_y({}), kTanHalfFovY);
}

TEST(Projection, FollowsThePaneAndTheCamera) {
  const sim::Quat facing_minus_x = sim::normalized(sim::Quat(1, 0, 1, 0));
  const Pane pane{{100, 50, 400, 200}, {.orientation = facing_minus_x, .tan_half_fov_y = 0.5F}};
  const Projection seen = project(pane, {-10, 2, -4});
  EXPECT_TRUE(seen.on_screen);
  EXPECT_NEAR(seen.pixels_per_metre, 20, 1e-3);
  EXPECT_NEAR(seen.pixel.x, 380, 1e-2);
  EXPECT_NEAR(seen.pixel.y, 110, 1e-2);
  EXPECT_FALSE(project(pane, {-10, 6, 0}).on_screen);
  const Projection behind = project(pane, {10, 0, -4});
  EXPECT_FALSE(behind.in_front);
  EXPECT_NEAR(behind.bearing.x, 1, 1e-3);
}

class Scene : public testing::Test {
 protected:
  Scene() {
    view = protocol::View({.asteroids = 1, .ships = 1});
    set_world(Vec3(1000));
  }
  void set_world(Vec3 size_m) { view.space = sim::Space(view.tuning.world_size_m = size_m); }

  /// Lists one asteroid, and returns its instances from the coarsest to the finest.
  std::vector<Instance> images(Vec3 offset_m, float radius_m = 2) {
    protocol::AsteroidView asteroid;
    // One move goes no further than half a side.
    asteroid.position = pane.camera.position + view.space.moved({}, offset_m / 16.0F) * 16U;
    asteroid.radius_m = radius_m;
    view.asteroids.clear();
    view.asteroids.push(asteroid);
    list.clear();
    list_asteroids({view, pane, 0}, list);
    std::vector<Instance> found;
    for (const Instances& level : rocks()) found.insert(found.end(), level.begin(), level.end());
    return found;
  }
  const std::array<Instances, kDetailLevels>& rocks() const { return list.asteroids[1]; }

  /// Of the image at that very place.
  float opacity_at(Vec3 offset_m) {
    for (const Instance& image : images(offset_m)) {
      if (sim::length(image.offset_m - offset_m) < 0.01F) return image.look.w;
    }
    return 0;
  }

  std::size_t effect_sprites() {
    effects.update(frame);
    list.clear();
    effects.list({view, pane, 0}, list);
    return list.sprites.size();
  }

  Pane follow(CameraMode mode, float fraction = 0) {
    return rig.follow(frame, fraction, sim::kTickSeconds, pane.area, 0, mode);
  }

  Frame frame;
  protocol::View& view = frame.view;
  Pane pane{{0, 0, 960, 540}};
  DrawList list;
  Effects effects;
  CameraRig rig;
};

TEST_F(Scene, AShipMovesOnSmoothlyBetweenTicks) {
  protocol::ShipView ship{.seat = 0,
                          .flight = {.velocity = {30, 0, -12},
                                     .spin = {1, 2, 0},
                                     .orientation = sim::normalized(sim::Quat(1, 2, 3, 4))}};
  const Pose late = drawn_pose(view, ship, 1);
  sim::coast(ship.flight, view.space);
  EXPECT_TRUE(view.space.within(late.position, ship.flight.position, 1e-3F));
  EXPECT_LT(sim::length_squared(late.orientation - ship.flight.orientation), 1e-8F);
}

TEST_F(Scene, TheChaseCameraKeepsItsShipInViewAcrossTheSeamInAnyPane) {
  set_world(Vec3(100));
  view.ships.push({.seat = 0, .flight = {.velocity = {0, 0, -50}, .spin = {2.4F, 2.4F, 0}}});
  for (const Rect area : {Rect{0, 0, 960, 540}, Rect{0, 0, 1920, 540}, Rect{0, 0, 500, 900}}) {
    pane.area = area;
    for (int tick = 0; tick < 200; ++tick) {
      sim::coast(view.ships[0].flight, view.space);
      const Pane chase = follow(CameraMode::Chase);
      const Vec3 ship_m = view.space.offset(chase.camera.position, view.ships[0].flight.position);
      ASSERT_TRUE(project(chase, ship_m).on_screen) << area.width << " wide, tick " << tick;
    }
  }
}

TEST_F(Scene, TheCameraComesToRestNearALostShip) {
  view.ships.push({.seat = 0, .flight = {.velocity = {0, 0, -28}}});
  const Pane before = follow(CameraMode::Cockpit);
  view.ships.clear();
  for (int tick = 0; tick < 120; ++tick) pane = follow(CameraMode::Cockpit);
  EXPECT_LT(sim::length(pane.camera.velocity), 0.01F);
  EXPECT_TRUE(view.space.within(before.camera.position, pane.camera.position, 6));
}

TEST_F(Scene, TheFreeCameraFliesWhereItLooks) {
  for (int tick = 0; tick < 39; ++tick) rig.fly(frame, sim::kTickSeconds, pane.area, {}, {0, 1, 0});
  for (int tick = 0; tick < 60; ++tick)
    pane = rig.fly(frame, sim::kTickSeconds, pane.area, sim::kForward, {});
  const Vec3 flown_m = view.space.offset({}, pane.camera.position);
  EXPECT_LT(flown_m.x, -30);
  EXPECT_NEAR(flown_m.z, 0, 1);
}

TEST_F(Scene, AShipIsNotSeenFromItsOwnCockpit) {
  view.ships.push({.seat = 0});
  for (const CameraMode mode : {CameraMode::Chase, CameraMode::Cockpit}) {
    pane = follow(mode);
    list.clear();
    list_craft({view, pane, 0}, list);
    EXPECT_EQ(list.hulls[0].size(), mode == CameraMode::Chase ? 1 : 0);
  }
}

TEST_F(Scene, CullingKeepsWhatReachesIntoTheView) {
  EXPECT_EQ(images({0, 0, -50}).size(), 1);
  EXPECT_EQ(images({0, 40, -50}, 8).size(), 1);
  EXPECT_EQ(images({0, 40, -50}, 1).size(), 0);
  EXPECT_EQ(images({70, 0, -50}, 1).size(), 0);
  EXPECT_EQ(images({0, 0, 50}).size(), 0);
  EXPECT_EQ(images({0, 0, -201}).size(), 0);
}

TEST_F(Scene, NearerAsteroidsGetFinerMeshes) {
  const std::array<float, kDetailLevels> distances_m{150, 50, 15, 5, 2};
  for (std::size_t level = 0; level < kDetailLevels; ++level) {
    images({0, 0, -distances_m[level]}, 1);
    EXPECT_EQ(rocks()[level].size(), 1) << level;
  }
}

TEST_F(Scene, AFullListPassesAsteroidsOnToACoarserOne) {
  for (std::size_t i = 0; i <= rocks().back().capacity(); ++i)
    list.add_asteroid(sim::AsteroidKind::Rock, 1000, {});
  EXPECT_EQ(rocks()[kDetailLevels - 2].size(), 1);
}

TEST_F(Scene, NothingPopsAtTheSeamOrTheViewRange) {
  for (const Vec3 size_m : {Vec3(40), Vec3(110), Vec3(340, 84, 340), Vec3(1000)}) {
    set_world(size_m);
    const Vec3 way = sim::direction({0.3F, 0.5F, -1});
    float before = 1;
    for (int step = 10; step <= 400; ++step) {
      const float opacity = opacity_at(way * (0.5F * step));
      ASSERT_NEAR(opacity, before, 0.05F) << size_m.x << " m world, step " << step;
      before = opacity;
    }
    EXPECT_EQ(before, 0);
  }
}

TEST_F(Scene, WhatAShotCanReachIsVisibleInEveryLevel) {
  for (const sim::Level& level : sim::builtin_levels()) {
    view.tuning = level.tuning;
    set_world(level.tuning.world_size_m);
    const float behind_m = 14;
    const float reach_m = level.tuning.gun_speed_mps * level.tuning.gun_lifetime_s + behind_m;
    for (const Vec3 way : {sim::kForward, sim::direction({1, 0.5F, -1})}) {
      EXPECT_GT(opacity_at(way * reach_m), 0.4F) << level.name;
    }
  }
}

TEST_F(Scene, AnAsteroidBetweenTheCameraAndItsShipIsSeenThrough) {
  view.ships.push({.seat = 0});
  pane = follow(CameraMode::Chase);
  EXPECT_TRUE(images({0, -1, -3}, 1).empty());
  ASSERT_EQ(list.see_through[1].size(), 1);
  EXPECT_LT(list.see_through[1][0].look.w, 0.5F);
  EXPECT_EQ(opacity_at({0, -2, -10}), 1);
}

TEST_F(Scene, DustStaysPutWhenTheCameraCrossesTheSeam) {
  set_world({340, 84, 110});
  const auto motes_from = [&](float side_m) {
    pane.camera.position = view.space.moved({}, Vec3(side_m));
    list.clear();
    list_dust({view, pane, 0}, list);
    return list.sprites;
  };
  const Instances before = motes_from(-0.05F);
  const Instances after = motes_from(0.05F);
  const auto stays = [&](const Instance& mote) {
    return std::ranges::any_of(after, [&](const Instance& other) {
      return sim::length(other.offset_m + 0.1F - mote.offset_m) < 1e-3F;
    });
  };
  ASSERT_GT(before.size(), 20);
  EXPECT_GT(std::ranges::count_if(before, stays), before.size() * 0.9);
}

TEST_F(Scene, AnExplosionEndsWithTimeOrANewEpoch) {
  const sim::Event burst{.kind = sim::EventKind::AsteroidBurst,
                         .position = view.space.moved({}, {0, 0, -40}),
                         .size = 4};
  effects.update(frame, {&burst, 1});
  view.tick += 30;
  EXPECT_GT(effect_sprites(), 0);
  view.tick += 120;
  EXPECT_EQ(effect_sprites(), 0);
  effects.update(frame, {&burst, 1});
  EXPECT_GT(effect_sprites(), 0);
  ++frame.epoch;
  EXPECT_EQ(effect_sprites(), 0);
}

TEST_F(Scene, ANewExplosionIsShownHoweverManyThereAre) {
  sim::Event burst{.kind = sim::EventKind::AsteroidBurst, .size = 1};
  for (std::size_t i = 0; i < 2 * Effects::kMost; ++i) {
    burst.position = view.space.moved({}, {0.01F * i, 0, 100});
    effects.update(frame, {&burst, 1});
  }
  EXPECT_EQ(effect_sprites(), 0);
  burst.position = view.space.moved({}, {0, 0, -40});
  effects.update(frame, {&burst, 1});
  EXPECT_GT(effect_sprites(), 0);
}

}  // namespace
}  // namespace kirkwood::client
