#include <gtest/gtest.h>

#include "client/viewer/replay_viewer.hpp"
#include "replays/verifier.hpp"
#include "server/runtime/server.hpp"
#include "tests/client/game/manual_platform.hpp"
#include "tests/client/game/watching.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;

std::uint32_t tick_of(Feed& feed) {
  const Frame* frame = feed.refresh();
  return frame != nullptr ? static_cast<std::uint32_t>(frame->view.tick) : 0;
}

class OneThread : public testing::Test {
 protected:
  std::unique_ptr<Game> host(const char* folder) {
    return std::move(*Game::local({.play = {.session = {.join = {.names = {"Ada"}}}},
                                   .match = {.mode = sim::Mode::Field, .asteroids = 10},
                                   .record_folder = folder_ / folder,
                                   .hosting = Hosting{}},
                                  platform_));
  }

  std::unique_ptr<ReplayViewer> watch(const char* folder) {
    const std::string bytes = tests::read_file(tests::files_in(folder_ / folder).at(0));
    return std::move(*ReplayViewer::open("match.kwr",
                                         replays::memory_source({bytes.begin(), bytes.end()}),
                                         platform_.make_driver("")));
  }

  void record(const char* folder, protocol::Time time) {
    const auto game = host(folder);
    platform_.run_for(time);
  }

  tests::TempFolder folder_;
  tests::ManualPlatform platform_;
};

TEST_F(OneThread, LocalPlayRemotePlayAndAReplayAllKeepTheFakeClocksTime) {
  const std::size_t threads = tests::files_in("/proc/self/task").size();
  record("earlier", 100s);
  const auto viewer = watch("earlier");
  auto local = host("now");
  const auto remote = Game::remote({.play = {.session = {.join = {.names = {"Bo"}}}}}, platform_);

  for (int frame = 0; frame < 600; ++frame) {
    remote->steer(0, {.turn = {0, 0, 777}});
    platform_.run_for(100ms);
  }
  EXPECT_EQ(tests::files_in("/proc/self/task").size(), threads);
  EXPECT_NEAR(tick_of(viewer->feed()), 3600, 1);
  EXPECT_NEAR(tick_of(local->feed()), 3600, 4);
  EXPECT_NEAR(tick_of(remote->feed()), 3603, 4) << "a remote view runs ahead of the server";
  const protocol::ShipView* guest = local->feed().frame()->view.ship(1);
  ASSERT_NE(guest, nullptr);
  EXPECT_EQ(guest->input.turn[2], 777);

  local.reset();
  platform_.run_for(1s);
  EXPECT_EQ(remote->state(), GameState::Ended);
  const replays::Verdict verdict = replays::verify_replay(tests::files_in(folder_ / "now").at(0));
  EXPECT_EQ(verdict.status, replays::VerifyStatus::Ok) << verdict.message;
  EXPECT_NEAR(verdict.ticks_verified, 3600, 2);
}

TEST_F(OneThread, APausedGameAndAPausedReplayAskForNoPoll) {
  record("earlier", 5s);
  const auto viewer = watch("earlier");
  const auto local = host("now");
  EXPECT_GT(platform_.run_for(1s), 120);

  viewer->set_paused(true);
  local->set_paused(true);
  platform_.run_for(1s);
  EXPECT_EQ(platform_.run_for(24h), 0);

  local->set_paused(false);
  platform_.run_for(1s);
  EXPECT_NEAR(tick_of(local->feed()), 120, 4);
}

TEST_F(OneThread, AGameThatAServerKeepsWaitingSaysWhy) {
  const auto driver = platform_.make_network_driver();
  const std::unique_ptr<GuestPort> port = std::move(*driver->listen({}));
  server::Counters counters;
  server::Archive archive([] {});
  server::Scheduler scheduler(1, 2, counters, [](std::size_t /*worker*/) {});
  server::Server searching({}, {*port, scheduler, archive, counters});
  searching.await_saved_matches();
  port->receive_with([&](protocol::Bytes datagram, const protocol::Path& from, protocol::Time now) {
    searching.receive(datagram, from, now);
  });

  const auto remote = Game::remote({.play = {.session = {.join = {.names = {"Bo"}}}}}, platform_);
  platform_.run_for(1s);
  EXPECT_EQ(remote->wait_reason(), "");
  platform_.run_for(3s);
  EXPECT_EQ(remote->state(), GameState::Connecting);
  EXPECT_EQ(remote->wait_reason(), "the server is looking for matches to resume");
}

TEST_F(OneThread, TakingOverAReplayWaitsForNothing) {
  record("earlier", 5s);
  const auto viewer = watch("earlier");
  platform_.run_for(2s);
  viewer->feed().refresh();
  viewer->take_over(0, {});
  EXPECT_FALSE(viewer->take_match());
  platform_.run_for(1ms);
  EXPECT_TRUE(viewer->take_match().value_or(sim::Error{}));
}

}  // namespace
}  // namespace kirkwood::client
