#include <gtest/gtest.h>

#include <map>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr sim::Input kFullAhead{.thrust = {0, 0, -127}};

/// Changes course every half second.
sim::Input weave(const protocol::View& view, sim::SeatId /*seat*/, std::size_t /*index*/) {
  const std::int16_t turn = view.tick / 30 % 2 == 0 ? 20000 : -14000;
  return {.thrust = {40, 0, -127}, .turn = {turn, 9000, 0}};
}

struct Prediction : testing::Test {
  Cluster cluster{settings_for(field_rules(0))};

  Client& join(LinkQuality link) {
    Client& client = cluster.add_client(players(), link);
    hold(client, {});
    EXPECT_TRUE(cluster.run_until_joined());
    cluster.run_for(2s);
    return client;
  }
};

TEST(Countdown, TheFirstShotIsPredictedInTheTickThatTheServerFiresIt) {
  Cluster cluster(settings_for(rules_of({.name = "Empty"}, sim::Mode::Versus)));
  Client& client = cluster.add_client(players(), {.latency = 75ms});
  hold(client, {.buttons = sim::Input::kFire});
  ASSERT_TRUE(cluster.run_until([&] { return !client.view().shots.empty(); }, 10s));
  const auto predicted = static_cast<std::uint32_t>(client.view().shots[0].expires);
  const sim::World& world = cluster.world();
  EXPECT_EQ(world.shots.count(), 0U);
  ASSERT_TRUE(cluster.run_until([&] { return world.shots.count() > 0; }, 1s));
  EXPECT_EQ(world.tick() + world.shots.life_ticks[0], predicted);
}

TEST_F(Prediction, OnesOwnShipAndGunRespondInTheNextTick) {
  Client& client = join(kPoorLink);
  hold(client, {.thrust = {0, 0, -127}, .buttons = sim::Input::kFire});
  cluster.run_for(18ms);
  EXPECT_GT(sim::length(client.view().ship(client.seat())->flight.velocity), 0);
  EXPECT_EQ(client.view().shots.size(), 1U);
  EXPECT_EQ(cluster.world().ships.velocity[client.seat()], sim::Vec3(0));
}

TEST_F(Prediction, IsExactWhileNoInputIsLate) {
  Client& client = join({.latency = 75ms});
  client.pilot = weave;
  cluster.run_for(20s);
  const protocol::Corrections& corrections = client.replica().prediction().own_corrections();
  EXPECT_GT(corrections.count, 600U);
  EXPECT_EQ(corrections.exact, corrections.count);
}

TEST_F(Prediction, RepeatedInputsHideLoss) {
  Client& client = join(kPoorLink);
  client.pilot = weave;
  cluster.run_for(60s);
  const protocol::Corrections& corrections = client.replica().prediction().own_corrections();
  EXPECT_GT(client.session->stats().gaps, 50U);
  EXPECT_GT(corrections.exact, corrections.count * 99 / 100);
}

TEST_F(Prediction, AShotIsShownOnceFromTriggerToExpiry) {
  Client& client = join(kPoorLink);
  hold(client, {.buttons = sim::Input::kFire});
  cluster.run_for(2s);
  for (int tick = 0; tick < 1800; ++tick) {
    cluster.run_for(protocol::duration_of_ticks(1));
    // One every 9 ticks, each shown for 53.
    ASSERT_GE(client.view().shots.size(), 5U) << tick;
    ASSERT_LE(client.view().shots.size(), 6U) << tick;
  }
}

TEST_F(Prediction, AnotherShipIsExtrapolatedToThePresentAndNeverJumps) {
  Client& watcher = join(kPoorLink);
  Client& flyer = join({});
  flyer.pilot = weave;
  std::map<std::uint32_t, sim::Position> guesses;
  const sim::World& world = cluster.world();
  std::optional<sim::Position> drawn;
  float largest_step_m = 0;
  watcher.pilot = [&](const protocol::View& view, sim::SeatId, std::size_t) {
    const protocol::ShipView* ship = view.ship(flyer.seat());
    guesses[view.tick] = ship->flight.position;
    const sim::Position now = view.space.moved(ship->flight.position, ship->smoothing_m);
    if (drawn)
      largest_step_m = std::max(largest_step_m, sim::length(view.space.offset(*drawn, now)));
    drawn = now;
    return sim::Input{};
  };
  cluster.run_for(1s);
  for (int tick = 0; tick < 1200; ++tick) {
    cluster.run_for(protocol::duration_of_ticks(1));
    // Without extrapolation it would be 5 m behind.
    ASSERT_TRUE(
        world.space().within(guesses.at(world.tick()), world.ships.position[flyer.seat()], 1));
  }
  EXPECT_LT(largest_step_m, 1.3F * world.tuning().ship_speed_mps * sim::kTickSeconds);
}

TEST_F(Prediction, TheClockKeepsInputsJustInTimeThroughDriftAndAChangeOfRoute) {
  for (const double rate : {0.99, 1.01}) {
    Client& client = cluster.add_client(players(), {.latency = 30ms});
    client.clock_rate = rate;
    for (const protocol::Time latency : {30ms, 250ms, 10ms}) {
      client.link.latency = latency;
      cluster.run_for(6s);
      const std::uint64_t late = client.session->stats().late_inputs;
      cluster.run_for(30s);
      EXPECT_EQ(client.session->stats().late_inputs, late);
      const auto lead = static_cast<std::int32_t>(client.view().tick - cluster.world().tick());
      EXPECT_NEAR(lead, protocol::ticks_within(latency) + 3, 2);
    }
  }
}

TEST(InputBuffer, AMissingInputRepeatsBrieflyAndThenGoesNeutral) {
  server::InputBuffer buffer;
  buffer.put(10, kFullAhead, 9);
  EXPECT_EQ(buffer.take(9), sim::Input{});
  for (sim::Tick tick = 10; tick <= 16; ++tick) EXPECT_EQ(buffer.take(tick), kFullAhead) << tick;
  EXPECT_EQ(buffer.take(17), sim::Input{});
}

TEST(InputBuffer, ALateInputStandsInAndAFarFutureOneIsIgnored) {
  server::InputBuffer buffer;
  buffer.put(20 + protocol::kInputWindowTicks, kFullAhead, 20);
  EXPECT_EQ(buffer.take(20), sim::Input{});
  buffer.put(19, kFullAhead, 21);
  buffer.put(18, {.buttons = sim::Input::kFire}, 21);
  EXPECT_EQ(buffer.take(21), kFullAhead);
}

}  // namespace
}  // namespace kirkwood::tests
