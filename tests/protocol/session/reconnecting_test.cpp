#include <gtest/gtest.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using protocol::SessionState;

/// A spectator drops out, and others take every place meanwhile.
struct PlaceTaken : testing::Test {
  Cluster cluster{settings_for(field_rules(10))};
  Client& dropout = cluster.add_client(players(0));

  void SetUp() override {
    cluster.add_client();
    ASSERT_TRUE(cluster.run_until_joined());
    dropout.link.loss = 1;
    cluster.run_for(6s);
    for (int i = 0; i < 16; ++i) cluster.add_client(players(0));
    cluster.run_for(1s);
    dropout.link.loss = 0;
    cluster.run_for(10s);
    ASSERT_EQ(dropout.session->state(), SessionState::Reconnecting)
        << dropout.session->explanation();
  }
};

TEST_F(PlaceTaken, AReconnectingClientKeepsTryingUntilOneIsFree) {
  cluster.leave(cluster.clients().back());
  EXPECT_TRUE(cluster.run_until([&] { return dropout.playing(); }, 3s));
}

TEST_F(PlaceTaken, AReconnectingClientThatGivesUpSaysWhy) {
  cluster.run_for(40s);
  EXPECT_EQ(dropout.session->state(), SessionState::Ended);
  EXPECT_NE(dropout.session->explanation().find("the server is full"), std::string::npos)
      << dropout.session->explanation();
}

TEST_F(PlaceTaken, ANewcomerIsToldAtOnce) {
  const Client& newcomer = cluster.add_client(players(0));
  cluster.run_for(1s);
  EXPECT_EQ(newcomer.session->state(), SessionState::Ended);
}

// The server may hear of the new connection before it knows that the old one is over.
TEST(Reconnecting, ASpectatorKeepsTheirNameOverAReloadAndWhenTheyTakeASeat) {
  Cluster cluster(settings_for(field_rules(10)));
  protocol::SessionOptions options = players(0);
  options.join.token = protocol::random_key();
  options.join.spectator_name = "Eve";
  const auto join_anew = [&]() -> const Client& {
    for (Client& old : cluster.clients()) old.stalled = true;
    const Client& client = cluster.add_client(options);
    cluster.run_for(1s);
    return client;
  };
  join_anew();
  const Client& reloaded = join_anew();
  cluster.run_for(6s);
  EXPECT_EQ(reloaded.replica().people().spectator_names[0].view(), "Eve");
  options.join.names = {std::exchange(options.join.spectator_name, "")};
  const Client& seated = join_anew();
  ASSERT_TRUE(seated.playing());
  EXPECT_EQ(seated.replica().roster()[seated.seat()].name.view(), "Eve");
}

TEST(Reconnecting, ASpectatorGoesOnWatchingTheSameSeat) {
  sim::Level level{.name = "Wide"};
  level.tuning.world_size_m = sim::Vec3(5000);
  Cluster cluster(settings_for(rules_of(level)));
  cluster.add_client();
  ASSERT_TRUE(cluster.run_until_joined());
  const Client& watched = cluster.add_client();
  Client& spectator = cluster.add_client(players(0));
  ASSERT_TRUE(cluster.run_until_joined());
  spectator.session->watch(watched.seat());
  spectator.link.loss = 1;
  cluster.run_for(7s);
  spectator.link.loss = 0;
  const sim::Ships& ships = cluster.world().ships;
  const_cast<sim::Ships&>(ships).position.set(watched.seat(),
                                              ships.position[0] + sim::Position(1U << 31));
  cluster.run_for(2s);
  EXPECT_EQ(spectator.session->stats().reconnections, 1U);
  EXPECT_NE(spectator.view().ship(watched.seat()), nullptr);
  EXPECT_EQ(spectator.view().ship(0), nullptr);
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
