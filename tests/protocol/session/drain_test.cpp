// A session whose room is paused by a drain, while another room's round goes on for minutes.

#include <gtest/gtest.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

class PausedByDrain : public testing::Test {
 protected:
  void SetUp() override {
    hold(cluster_.add_client(joining("long", 600)), {});
    hold(player_, {});
    ASSERT_TRUE(cluster_.run_until_joined());
    ASSERT_TRUE(
        cluster_.run_until([&] { return player_.view().match.phase == sim::Phase::Playing; }, 20s));
    cluster_.run_for(1s);
    cluster_.host().drain(cluster_.now(), 200s);
    ASSERT_TRUE(cluster_.run_until([&] { return !player_.session->wait_reason().empty(); }, 60s));
  }

  static protocol::SessionOptions joining(const std::string& room, std::uint16_t time_limit_s) {
    protocol::SessionOptions options = players(1, room);
    options.join.spec = {.mode = sim::Mode::Versus,
                         .bots = 0,
                         .options = sim::MatchOptions{.time_limit_s = time_limit_s}};
    options.join.token.fill(room[0]);
    return options;
  }

  server::ServerSettings settings() const {
    server::ServerSettings settings = settings_for(field_rules(10));
    settings.record_folder = folder_.path();
    settings.restarts = true;
    return settings;
  }

  /// As a page does that is loaded again.
  Client& reload() {
    player_.stalled = true;
    return cluster_.add_client(joining("short", 30));
  }

  void expect_wait(const Client& client) {
    cluster_.run_for(120s);
    EXPECT_EQ(client.session->wait_reason(), "the server restarts once the other rooms finish");
  }

  void expect_play(const Client& client) {
    cluster_.run_for(15s);
    ASSERT_TRUE(client.playing()) << client.session->explanation();
    EXPECT_EQ(client.session->wait_reason(), "");
    EXPECT_EQ(client.view().match.phase, sim::Phase::Playing);
    EXPECT_EQ(client.seat(), 0);
    const auto lead =
        static_cast<std::int32_t>(client.view().tick - cluster_.world("short").tick());
    EXPECT_NEAR(lead, 2, 2);
  }

  void restart_after_the_drain() {
    ASSERT_TRUE(cluster_.run_until([&] { return cluster_.host().matches() == 0; }, 200s));
    cluster_.shut_down();
    cluster_.server_stalled = true;
    cluster_.run_for(30s);
    cluster_.server_stalled = false;
    cluster_.restart();
  }

  TempFolder folder_;
  Cluster cluster_{settings()};
  Client& player_ = cluster_.add_client(joining("short", 30));
};

TEST_F(PausedByDrain, APlayerIsToldWaitsAndPlaysOnIfItIsCancelled) {
  const protocol::ChatLog& chat = player_.session->chat();
  EXPECT_TRUE(chat[chat.end() - 1].text.view().starts_with("The server restarts when"));
  expect_wait(player_);
  ASSERT_TRUE(cluster_.host().cancel_drain());
  expect_play(player_);
  EXPECT_EQ(chat[chat.end() - 1].text.view(), "The server keeps running after all.");
  EXPECT_EQ(player_.session->stats().reconnections, 0U);
}

TEST_F(PausedByDrain, APlayerComesBackAfterTheRestart) {
  expect_wait(player_);
  restart_after_the_drain();
  expect_play(player_);
}

TEST_F(PausedByDrain, APlayerWhoDroppedOutDuringTheWaitComesBackAfterTheRestart) {
  player_.stalled = true;
  cluster_.run_for(7s);
  player_.stalled = false;
  expect_wait(player_);
  restart_after_the_drain();
  expect_play(player_);
}

TEST_F(PausedByDrain, APlayerWhoReloadedDuringTheWaitComesBackAfterTheRestart) {
  const Client& reloaded = reload();
  expect_wait(reloaded);
  restart_after_the_drain();
  expect_play(reloaded);
}

TEST_F(PausedByDrain, APlayerWhoReloadedDuringTheWaitComesBackAlthoughTheGoodbyeIsLost) {
  Client& reloaded = reload();
  expect_wait(reloaded);
  reloaded.link.loss = 1;
  cluster_.shut_down();
  cluster_.restart();
  reloaded.link.loss = 0;
  cluster_.run_for(10s);
  expect_play(reloaded);
}

TEST_F(PausedByDrain, APlayerWhoReloadedDuringTheWaitPlaysIfItIsCancelled) {
  const Client& reloaded = reload();
  expect_wait(reloaded);
  ASSERT_TRUE(cluster_.host().cancel_drain());
  expect_play(reloaded);
}

}  // namespace
}  // namespace kirkwood::tests
