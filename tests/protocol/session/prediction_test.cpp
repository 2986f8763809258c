#include <gtest/gtest.h>

#include <map>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr LinkQuality kPoorLink{.latency = 75ms, .jitter = 5ms, .loss = 0.05};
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

TEST(Reconnecting, OutlastsARefusalCausedByOnesOwnLastConnection) {
  server::ServerSettings settings = settings_for(field_rules(10));
  settings.max_clients_per_address = 1;
  Cluster cluster(settings);
  const Client& client = cluster.add_client();
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.server_stalled = true;
  cluster.run_for(6s);
  cluster.server_stalled = false;
  EXPECT_TRUE(cluster.run_until_joined(10s)) << client.session->explanation();
  EXPECT_GT(cluster.counters().refusals, 0U);
  EXPECT_LT(cluster.counters().refusals, 20U);
}

struct Dropout : testing::Test {
  Cluster cluster{settings_for(field_rules(300))};
  Client& client = cluster.add_client(players(2), kPoorLink);

  void SetUp() override {
    cluster.run_for(15s);
    ASSERT_TRUE(client.playing());
    client.link.loss = 1;
  }
};

TEST_F(Dropout, After30SecondsThePlayersGetTheSameShipsAndScoresBack) {
  const sim::Ships& ships = cluster.world().ships;
  const std::array seats = {client.seat(0), client.seat(1)};
  cluster.run_for(6s);
  EXPECT_EQ(client.session->state(), protocol::SessionState::Reconnecting);
  ASSERT_EQ(ships.status[seats[0]], sim::ShipStatus::Parked);
  const std::uint32_t score = ships.score[seats[0]];
  const sim::Quat facing = ships.orientation[seats[0]];
  ASSERT_GT(score, 0U);

  const Client& stranger = cluster.add_client(players(2));
  cluster.run_for(24s);
  EXPECT_GT(stranger.seat(0), seats[1]);
  hold(client, {});
  client.link = kPoorLink;
  ++client.address.port;
  ASSERT_TRUE(cluster.run_until_joined(3s));
  EXPECT_TRUE(std::ranges::equal(client.replica().seats(), seats));
  EXPECT_TRUE(ships.is_flying(seats[0]));
  EXPECT_EQ(ships.score[seats[0]], score);
  EXPECT_LT(sim::length(sim::rotate(facing, sim::kUp) -
                        sim::rotate(ships.orientation[seats[0]], sim::kUp)),
            1e-3F);
  EXPECT_EQ(client.session->stats().reconnections, 1U);
}

TEST_F(Dropout, ThatNeverEndsFreesTheRoomAndTellsThePlayer) {
  cluster.run_for(49s);
  EXPECT_EQ(cluster.host().matches(), 1U);
  cluster.run_for(2s);
  EXPECT_TRUE(cluster.host().idle());
  EXPECT_EQ(client.session->explanation(),
            "the connection was lost, and the server did not come back");
}

}  // namespace
}  // namespace kirkwood::tests
