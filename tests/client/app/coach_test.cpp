// What helps a newcomer, apart from any window: the lessons, the aim assist and the render scale.

#include "client/app/screens/coach.hpp"

#include <gtest/gtest.h>

#include "client/app/auto_scale.hpp"
#include "client/app/screens/aim_assist.hpp"
#include "sim/levels/match_rules.hpp"
#include "tests/client/scene/bot_match.hpp"

namespace kirkwood::client {
namespace {

using sim::Input;

class FirstLevel : public testing::Test {
 protected:
  static sim::Rules rules(std::uint64_t seed = 1) {
    return *sim::rules_for({.mode = sim::Mode::Campaign, .seed = seed}, 4);
  }
  void SetUp() override {
    match_.step();
    frame_.view.match.phase = sim::Phase::Playing;
  }
  /// For a second.
  void hold(const Steering& steering, DeviceKind device = DeviceKind::Keyboard) {
    for (unsigned i = 0; i < sim::kTicksPerSecond; ++i) {
      ++frame_.view.tick;
      coach_.watch(frame_, ship(), steering, device, settings_.of(device));
    }
  }
  protocol::ShipView& ship() { return frame_.view.ships[0]; }

  tests::BotMatch match_{rules()};
  Frame& frame_ = match_.frame;
  Coach coach_;
  Settings settings_;
};

TEST_F(FirstLevel, TeachesOneThingAtATimeAndNoMissileThatItHasNot) {
  ASSERT_TRUE(Coach::teaches_in_turn(frame_));
  const std::array<std::pair<Lesson, Steering>, 5> course{
      {{Lesson::Fire, {{.buttons = Input::kFire}}},
       {Lesson::Aim, {.aim_rad = {0, 0.02F, 0}}},
       {Lesson::Thrust, {{.thrust = {0, 0, -Input::kFullThrust}}}},
       {Lesson::Slide, {{.thrust = {Input::kFullThrust, 0, 0}}}},
       {Lesson::Boost, {{.buttons = Input::kBoost}}}}};
  for (const auto& [lesson, steering] : course) {
    for (int second = 0; second < 30; ++second) hold({});
    EXPECT_EQ(coach_.current(), lesson);
    hold(steering);
  }
  hold({});
  EXPECT_TRUE(coach_.open().none());
  ship().missiles = 1;
  hold({});
  EXPECT_EQ(coach_.current(), Lesson::Missile);
}

TEST_F(FirstLevel, EachDeviceHasItsOwnLessonsAndNoneForWhatItCannotDo) {
  hold({{.buttons = Input::kFire}});
  hold({}, DeviceKind::Pad);
  EXPECT_EQ(coach_.current(), Lesson::Fire);
  EXPECT_EQ(
      std::string_view(instruction_for(Lesson::Thrust, DeviceKind::Pad, settings_.pad.bindings)),
      "Left Stick: fly forward and back");
  hold({}, DeviceKind::Touch);
  EXPECT_EQ(coach_.current(), Lesson::Aim);
  settings_.pad.bindings[Control::Fire] = {};
  hold({}, DeviceKind::Pad);
  EXPECT_EQ(coach_.current(), Lesson::Aim);
  frame_.view.match.phase = sim::Phase::Countdown;
  hold({});
  EXPECT_TRUE(coach_.open().none());
}

TEST_F(FirstLevel, HasARockUnderTheReticleAtOnceAndStillWhenTheGunsComeOn) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    sim::Simulation simulation(rules(seed));
    const sim::World& world = simulation.world();
    protocol::View view(sim::capacities_of(world.rules));
    const auto is_lined_up = [&] {
      protocol::observe(world, simulation.refreshed_physics(), world.ships.position[0], 200, view);
      const std::optional<Target> target =
          view.ship(0) ? find_contacts(view, *view.ship(0)).target : std::nullopt;
      return target && target->lined_up && target->contact.kind == ContactKind::Ice;
    };
    const sim::Command join;
    simulation.start();
    simulation.step({.commands = {&join, 1}});
    while (world.tick() < sim::kTicksPerSecond / 2) simulation.step({});
    EXPECT_TRUE(is_lined_up()) << "seed " << seed;
    while (world.match.phase() != sim::Phase::Playing) simulation.step({});
    EXPECT_TRUE(is_lined_up()) << "seed " << seed;
  }
}

TEST_F(FirstLevel, TheAssistPullsGentlyToANearTargetAndFiresOnlyAtOne) {
  protocol::View& view = frame_.view;
  protocol::AsteroidView rock = view.asteroids[0];
  view.asteroids.clear();
  ship().flight = {.position = view.space.moved(rock.position_at(view.tick), {0, 0, 100})};
  view.asteroids.push(rock);
  const auto help_when_turned = [&](float left_rad) {
    ship().flight.orientation = sim::Quat(sim::Vec3(0, left_rad, 0));
    AimAssist assist;
    Steering steering;
    for (int i = 0; i < 2; ++i) {
      ++view.tick;
      steering = {};
      assist.help(view, ship(), steering);
    }
    return steering;
  };
  EXPECT_EQ(help_when_turned(0).input.buttons, Input::kFire);
  const Steering near = help_when_turned(0.12F);
  EXPECT_EQ(near.input.buttons, 0);
  EXPECT_NEAR(near.aim_rad.y, -AimAssist::kMostTurnRadps * sim::kTickSeconds, 1e-4);
  EXPECT_EQ(help_when_turned(0.2F).aim_rad, sim::Vec3(0));
  view.asteroids[0].kind = sim::AsteroidKind::Iron;
  EXPECT_EQ(help_when_turned(0).input.buttons, 0);
}

TEST(AutoScale, FallsUntilFramesAreQuickEnoughAndRisesAgainWithoutSwinging) {
  AutoScale scale;
  int changes = 0;
  const auto run = [&](float seconds, float cap_hz, const auto& frame_seconds) {
    for (float time = 0; time < seconds; time += frame_seconds()) {
      const float before = scale.scale();
      scale.note_frame(frame_seconds(), cap_hz);
      changes += scale.scale() != before ? 1 : 0;
    }
  };
  run(60, 0, [] { return 1 / 30.0F; });
  run(60, 10, [] { return 0.1F; });
  scale.note_frame(5, 0);
  run(5, 0, [] { return 1 / 60.0F; });
  EXPECT_EQ(changes, 0) << "a saving of power, a cap and a stall are not slowness";

  run(600, 0, [&] { return scale.scale() > 0.7F ? 0.05F : 1 / 60.0F; });
  EXPECT_NEAR(scale.scale(), 0.64F, 0.01F);
  EXPECT_LE(changes, 12);
  run(700, 0, [] { return 1 / 60.0F; });
  EXPECT_EQ(scale.scale(), 1);
  run(60, 0, [] { return 0.5F; });
  EXPECT_EQ(scale.scale(), AutoScale::kLeast);
}

}  // namespace
}  // namespace kirkwood::client
