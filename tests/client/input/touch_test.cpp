#include <gtest/gtest.h>

#include "client/input/touch_controls.hpp"

namespace kirkwood::client {
namespace {

using Phase = Finger::Phase;

/// A phone on its side, with two pixels to the point.
class Thumbs : public testing::Test {
 protected:
  Thumbs() { controls_.lay_out({{0, 0, 1600, 800}, 2, Point(1500, 500), Point(1350, 500)}); }
  Steering take() { return controls_.take_steering(settings_); }

  TouchControls controls_;
  DeviceSettings settings_;
};

TEST_F(Thumbs, FlyAimAndBoostAtOnceAndEachKeepsItsJobWhereverItGoes) {
  controls_.handle({Phase::Down, 1, {600, 500}});
  controls_.handle({Phase::Down, 2, {900, 300}});
  controls_.handle({Phase::Down, 3, {1500, 500}});
  controls_.handle({Phase::Move, 1, {900, 500}});
  controls_.handle({Phase::Move, 2, {700, 300}});
  Steering steering = take();
  EXPECT_EQ(steering.input,
            (sim::Input{.thrust = {sim::Input::kFullThrust, 0, 0}, .buttons = sim::Input::kBoost}));
  EXPECT_FLOAT_EQ(steering.aim_rad.y, 0.6F);  // 100 points to the left

  controls_.handle({Phase::Up, 1, {900, 500}});
  steering = take();
  EXPECT_EQ(steering.input.thrust[2], -sim::Input::kFullThrust) << "Boost alone flies forward";
  EXPECT_EQ(steering.aim_rad, sim::Vec3(0));
  controls_.let_go();
  EXPECT_EQ(take().input, sim::Input{});
}

TEST_F(Thumbs, TheStickRestsWhereItLandsAndFollowsAFingerThatGoesTooFar) {
  controls_.handle({Phase::Down, 1, {200, 700}});
  controls_.handle({Phase::Move, 1, {205, 695}});
  EXPECT_EQ(take().input, sim::Input{});
  controls_.handle({Phase::Move, 1, {200, 100}});
  EXPECT_EQ(take().input.thrust[2], -sim::Input::kFullThrust);
  controls_.handle({Phase::Move, 1, {200, 300}});
  EXPECT_EQ(take().input.thrust[2], sim::Input::kFullThrust);
}

TEST_F(Thumbs, ATapBetweenTwoFramesCountsOnceAndOnlyOnAButtonThatIsThere) {
  const auto tap = [&] {
    for (const Finger::Phase phase : {Phase::Down, Phase::Up})
      controls_.handle({phase, 1, {1350, 510}});
  };
  tap();
  EXPECT_EQ(take().input.buttons, sim::Input::kMissile);
  EXPECT_EQ(take().input.buttons, 0);
  controls_.lay_out({{0, 0, 1600, 800}, 2});
  tap();
  EXPECT_EQ(take().input.buttons, 0);
}

}  // namespace
}  // namespace kirkwood::client
