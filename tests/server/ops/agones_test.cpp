#include <gmock/gmock.h>

#include <csignal>

#include "server/ops/room_claims.hpp"
#include "tests/server/ops/mock_sidecar.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

const Words kWholeLife = {"Scheduled", "RequestReady", "Ready", "Allocated", "Shutdown"};
const server::HttpReply kUnavailable{503, R"({"code":14})"};

RunningServer server_beside(const MockSidecar& sidecar, int wait_seconds = 120) {
  return RunningServer(
      {"--agones", "--no-record", "--agones-wait-seconds=" + std::to_string(wait_seconds)},
      sidecar.environment());
}

TEST(Agones, GoesFromReadyThroughAllocatedToShutdownWithItsRecordingClosed) {
  const TempFolder folder;
  MockSidecar sidecar;
  std::atomic<bool> recording_was_open = false;
  sidecar.at_shutdown = [&] {
    const auto status = replays::verify_replay(replays_in(folder.path()).at(0)).status;
    if (status != replays::VerifyStatus::Ok) recording_was_open = true;
  };
  sidecar.break_path("/ready", kUnavailable);
  RunningServer server({"--agones", "--agones-wait-seconds=1", "--record-dir", folder.path()},
                       sidecar.environment());
  ASSERT_TRUE(server.process().wait_for_line("/ready failed, and will be tried again"));
  sidecar.break_path("/ready", {});
  ASSERT_TRUE(sidecar.reaches("Ready"));
  std::this_thread::sleep_for(MockSidecar::kHealthDeadline + 500ms);  // empty, and still healthy

  const auto bots = server.start_bots(2);
  ASSERT_TRUE(sidecar.reaches("Allocated"));
  ASSERT_TRUE(sidecar.hears_reports(4));  // past the wait, and still in play
  bots->signal(SIGTERM);
  EXPECT_EQ(server.process().wait().exit_code, 0);
  EXPECT_EQ(sidecar.states(), kWholeLife);
  EXPECT_FALSE(recording_was_open);
}

TEST(Agones, ShutsDownWhenNobodyComesAfterAnAllocation) {
  MockSidecar sidecar;
  RunningServer server = server_beside(sidecar, 1);
  ASSERT_TRUE(sidecar.reaches("Ready"));
  ASSERT_TRUE(sidecar.hears_reports(4));  // the wait starts with the allocation
  sidecar.set_state("Allocated");
  EXPECT_EQ(server.process().wait().exit_code, 0);
  EXPECT_EQ(sidecar.states(), kWholeLife);
}

TEST(Agones, WaitsForTheOthersWhenTheFirstPlayerLeavesAtOnce) {
  MockSidecar sidecar("Allocated");
  RunningServer server = server_beside(sidecar);
  const auto first = server.start_bots(1);
  first->signal(SIGTERM);
  ASSERT_TRUE(eventually([&] { return server.metric("kirkwood_rooms") == 0; }));
  ASSERT_TRUE(sidecar.hears_reports(4));
  const auto others = server.start_bots(2);
  EXPECT_EQ(sidecar.states(), Words{"Allocated"});
}

TEST(Agones, RepeatsEachRequestThatARestartOfTheSidecarLost) {
  MockSidecar sidecar;
  sidecar.restart_after("/ready");
  RunningServer server = server_beside(sidecar, 1);
  ASSERT_TRUE(sidecar.reaches("Ready"));

  sidecar.restart_after("/allocate");
  const auto bots = server.start_bots(1);
  ASSERT_TRUE(sidecar.reaches("Allocated"));

  sidecar.restart_after("/shutdown");
  bots->signal(SIGTERM);
  EXPECT_EQ(server.process().wait().exit_code, 0);
  EXPECT_EQ(sidecar.states(), kWholeLife);
}

TEST(Agones, AsksForNothingWhileItsStateIsUnknown) {
  MockSidecar sidecar("Allocated");
  sidecar.break_path("/gameserver", kUnavailable);
  RunningServer server = server_beside(sidecar);
  const auto bots = server.start_bots(1);
  ASSERT_TRUE(server.process().wait_for_line("/gameserver failed"));
  for (const char* body : {"", "{", "[]", "{}", R"({"status":7})", R"({"status":{"state":null}})",
                           R"({"status":{"state":"OfALaterAgones"}})"}) {
    sidecar.break_path("/gameserver", server::HttpReply{200, body});
    ASSERT_TRUE(sidecar.hears_reports(1)) << body;
  }
  sidecar.break_path("/gameserver", {});
  ASSERT_TRUE(server.process().wait_for_line("Agones: allocated"));
  EXPECT_EQ(sidecar.requests("/ready"), 0);
  EXPECT_EQ(sidecar.requests("/allocate"), 0);
}

TEST(Agones, KeepsAReservationUntilAPlayerComes) {
  MockSidecar sidecar("Reserved");
  RunningServer server = server_beside(sidecar);
  ASSERT_TRUE(sidecar.hears_reports(2));
  EXPECT_EQ(sidecar.states(), Words{"Reserved"});
  const auto bots = server.start_bots(1);
  ASSERT_TRUE(sidecar.reaches("Allocated"));
  EXPECT_EQ(sidecar.requests("/ready"), 0);
}

TEST(Agones, AsksForNothingInAStateThatHasNoWayOut) {
  for (const char* state : {"Shutdown", "Unhealthy", "Error"}) {
    MockSidecar sidecar(state);
    RunningServer server = server_beside(sidecar);
    const auto bots = server.start_bots(1);
    ASSERT_TRUE(sidecar.hears_reports(1));
    EXPECT_EQ(sidecar.requests("/ready") + sidecar.requests("/allocate"), 0) << state;
  }
}

TEST(Agones, TakesBackAnAllocationThatALateReadyUndid) {
  MockSidecar sidecar("Allocated");
  RunningServer server = server_beside(sidecar);
  ASSERT_TRUE(server.process().wait_for_line("Agones: allocated"));
  sidecar.set_state("RequestReady");
  EXPECT_TRUE(sidecar.reaches("Allocated"));
}

TEST(Agones, EndsAnAllocationThoughTheSidecarHasFailed) {
  MockSidecar sidecar("Allocated");
  RunningServer server = server_beside(sidecar, 2);
  ASSERT_TRUE(server.process().wait_for_line("Agones: allocated"));
  for (const char* path : {"/gameserver", "/shutdown"}) sidecar.break_path(path, kUnavailable);
  EXPECT_EQ(server.process().wait().exit_code, 0);
  EXPECT_GE(sidecar.requests("/shutdown"), 1);
}

TEST(Agones, LinksNameTheNodeAndItsPort) {
  MockSidecar sidecar;
  RunningServer server = server_beside(sidecar);
  const std::uint16_t own_port = server.web_port();
  ASSERT_TRUE(server.process().wait_for_line("browsers can open http://192.0.2.7:7123/"));
  EXPECT_THAT(server::http_request(server::HttpMethod::Get, "127.0.0.1", own_port, "/", 10s)->body,
              testing::HasSubstr(R"(data-udp="7123")"));
}

TEST(Agones, ReportsItsRoomsAndTakesNoMoreBeforeItStops) {
  MockSidecar sidecar;
  sidecar.declare_rooms();
  std::atomic<bool> could_be_chosen = true;
  sidecar.at_shutdown = [&] {
    could_be_chosen = sidecar.rooms().counter_capacity > 0 || !sidecar.rooms().names.empty();
  };
  RunningServer server({"--agones", "--no-record", "--agones-wait-seconds=2", "--max-rooms=3"},
                       sidecar.environment());
  const auto lists = [&](const Words& names, std::size_t count) {
    return eventually(
        [&] { return sidecar.rooms().names == names && sidecar.rooms().count == count; });
  };
  ASSERT_TRUE(sidecar.reaches("Ready"));
  EXPECT_EQ(sidecar.rooms().counter_capacity, 3U);
  const auto unasked = server.start_bots(1, {"--room", R"(é "x")"});
  ASSERT_TRUE(lists({R"(é "x")"}, 1));
  ASSERT_TRUE(sidecar.allocate("den"));
  const auto asked = server.start_bots(1, {"--room=Den"});
  ASSERT_TRUE(sidecar.allocate("nobody comes"));
  ASSERT_TRUE(lists({R"(é "x")", "den"}, 2));
  unasked->signal(SIGTERM);
  ASSERT_TRUE(lists({"den"}, 1));

  asked->signal(SIGTERM);
  EXPECT_EQ(server.process().wait().exit_code, 0);
  EXPECT_FALSE(could_be_chosen);
}

TEST(Agones, EachAllocationStartsTheWaitAnew) {
  MockSidecar sidecar("Allocated");
  sidecar.declare_rooms();
  RunningServer server = server_beside(sidecar, 3);
  ASSERT_TRUE(sidecar.hears_reports(0));
  for (int i = 0; i < 5; ++i) {
    ASSERT_TRUE(sidecar.allocate("den"));
    ASSERT_TRUE(sidecar.hears_reports(1));
  }
  EXPECT_EQ(sidecar.states(), Words{"Allocated"});
  EXPECT_EQ(server.process().wait().exit_code, 0);
}

TEST(Agones, ANameIsListedUntilItHasHadNoRoomForTheWait) {
  server::RoomClaims claims(120s);
  const Words listed = {"claimed", "den"};
  const auto changes = claims.compare(listed, Words{"Den", "Other"}, 1h);
  EXPECT_EQ(changes.to_add, Words{"other"});
  EXPECT_EQ(claims.compare(listed, Words{"Den"}, 1h + 119s).to_remove, Words{});
  EXPECT_EQ(claims.compare(listed, {}, 1h + 120s).to_remove, Words{"claimed"});
  EXPECT_EQ(claims.compare(listed, {}, 1h + 239s).to_remove, listed);
}

TEST(Agones, AStuckServerMissesTheHealthDeadline) {
  MockSidecar sidecar;
  RunningServer server = server_beside(sidecar);
  ASSERT_TRUE(sidecar.reaches("Ready"));
  const FrozenThread stuck(server.thread_named("kirkwood-tick"));
  EXPECT_TRUE(sidecar.reaches("Unhealthy"));
}

}  // namespace
}  // namespace kirkwood::tests
