#include <gtest/gtest.h>

#include "client/game/controls.hpp"
#include "client/updates/feed.hpp"
#include "sim/play/flight.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;
using protocol::duration_of_ticks;
using sim::Input;

void publish_tick(Feed& feed, sim::Tick tick, const Pace& pace = {}) {
  feed.next_frame().view.tick = tick;
  feed.publish(pace);
}

TEST(Feed, ShowsTheNewestFrameWithTheEventsOfThoseItSkipped) {
  Feed feed;
  EXPECT_EQ(feed.refresh(), nullptr);
  for (sim::SeatId tick = 1; tick <= 5; ++tick) {
    feed.add_event({.seat = tick});
    publish_tick(feed, tick);
  }
  const Frame* shown = feed.refresh();
  ASSERT_EQ(feed.events().size(), 5U);
  for (std::size_t i = 0; i < 5; ++i) EXPECT_EQ(feed.events()[i].seat, i + 1);
  for (sim::Tick tick = 6; tick <= 9; ++tick) publish_tick(feed, tick);
  EXPECT_EQ(shown->view.tick, 5U);
  EXPECT_EQ(feed.refresh()->view.tick, 9U);
  EXPECT_TRUE(feed.events().empty());
  EXPECT_EQ(feed.refresh()->view.tick, 9U);
}

TEST(Feed, AFloodOfEffectsLeavesRoomForAnnouncements) {
  Feed feed;
  for (std::size_t i = 0; i < 2 * Feed::kMaxEvents; ++i) {
    feed.add_event({});
    publish_tick(feed, i);
  }
  feed.add_event({.kind = sim::EventKind::Victory});
  publish_tick(feed, 0);
  feed.refresh();
  EXPECT_EQ(feed.events().back().kind, sim::EventKind::Victory);
}

TEST(Feed, DrawnTimeIsEvenAt144HzThoughFramesComeLate) {
  Feed feed;
  sim::Tick tick = 0;
  publish_tick(feed, 0, {0s, 0, 60});
  for (int drawn = 1; drawn < 144; ++drawn) {
    const protocol::Time now = protocol::Time(1s) * drawn / 144;
    const protocol::Time late = tick % 3 * 4ms;
    if (const protocol::Time at = duration_of_ticks(tick + 1) + late; at <= now) {
      publish_tick(feed, ++tick, {at, static_cast<float>(protocol::to_seconds(late) * 60), 60});
    }
    const auto shown = static_cast<double>(feed.refresh()->view.tick);
    EXPECT_NEAR(shown + feed.fraction(now), drawn * 60.0 / 144, 1e-3);
  }
  EXPECT_EQ(feed.fraction(1h), 2);
}

TEST(SeatControls, APressBetweenTwoTicksReachesOne) {
  SeatControls controls;
  const Input press{.thrust = {0, 0, -127}, .buttons = Input::kFire};
  controls.deliver(press, {}, 1ms);
  controls.deliver({}, {}, 2ms);
  EXPECT_EQ(controls.take({}, 16ms), press);
  EXPECT_EQ(controls.take({}, 33ms), Input{});
}

TEST(SeatControls, HeldControlsLastUntilDeliveriesStop) {
  SeatControls controls;
  const Input held{.turn = {0, 900, 0}, .buttons = Input::kBoost};
  controls.deliver(held, {}, 0s);
  EXPECT_EQ(controls.take({}, 16ms), held);
  EXPECT_EQ(controls.take({}, SeatControls::kPatience), held);
  EXPECT_EQ(controls.take({}, SeatControls::kPatience + 1ms), Input{});
}

TEST(SeatControls, TheShipTurnsByTheMouseAngleHoweverItIsDelivered) {
  const sim::Tuning tuning;
  for (const float angle_rad : {0.002F, 0.05F, 0.5F}) {
    for (const int frames : {1, 4, 30}) {
      SeatControls controls;
      sim::Flight flight;
      float turned_rad = 0;
      for (int tick = 0; tick < 90; ++tick) {
        const float part_rad = tick < frames ? angle_rad / static_cast<float>(frames) : 0;
        controls.deliver({}, {0, part_rad, 0}, duration_of_ticks(tick));
        sim::steer(flight, controls.take(tuning, duration_of_ticks(tick)), tuning);
        turned_rad += flight.spin.y * sim::kTickSeconds;
        ASSERT_LT(turned_rad, angle_rad * 1.03F) << "overshoot in " << frames << " frames";
      }
      EXPECT_NEAR(turned_rad, angle_rad, angle_rad * 0.01F) << frames << " frames";
    }
  }
}

}  // namespace
}  // namespace kirkwood::client
