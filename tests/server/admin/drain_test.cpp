// `admin drain` with a deadline, and cancelled, against the real server with real bots.

#include "tests/server/admin/admin_fixture.hpp"
#include "tests/server/ops/mock_sidecar.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;

class DrainCommand : public Admin {
 protected:
  json public_drain() const { return json::parse(server_->get("/status").body).at("drain"); }
};

TEST_F(DrainCommand, ShowsWhatItWaitsForAndCanBeCancelled) {
  configure("[[rooms]]\nname = 'club'\nlisted = false\n");
  start();
  const auto ann = start_player("Ann");
  const auto bob = start_player("Bob", {"--room=club"});
  players(2);
  EXPECT_TRUE(succeeding({"drain"})["drain"].at("seconds_left").is_null());
  EXPECT_THAT(message_of({"drain", "--within", "10m"}),
              HasSubstr(R"(in 2 rooms ("club", "main"), or in 600 seconds)"));
  EXPECT_GT(succeeding({"drain"})["drain"]["seconds_left"], 500);
  EXPECT_THAT(admin({"status"}).out, HasSubstr("waits_for: club, main\nseconds_left: "));
  EXPECT_EQ(public_drain()["waits_for"], json::array({"main"}));
  EXPECT_EQ(public_drain()["rounds_left"], 2);
  EXPECT_THAT(start_player("Cy")->wait().err, HasSubstr("nobody new"));
  for (const char* body : {R"({"cancel":"no"})", R"({"cancel":true,"within":"1s"})"})
    EXPECT_THAT(answer_to(server_->http_port(), "POST", "/admin/drain", bearer(), body),
                HasSubstr(" 400 "));

  succeeding({"drain", "--cancel"});
  EXPECT_EQ(server_->get("/readyz").status, 200);
  EXPECT_TRUE(public_drain().is_null());
  const auto cy = start_player("Cy");
  players(3);
}

TEST_F(DrainCommand, AtItsDeadlineEveryRoomStopsAndAllReturnToTheNextServer) {
  write_file(folder_ / "short.toml",
             "format = 2\n[match]\ncountdown_s = 0\nresults_s = 1\n[[asteroids]]\ncount = 9\n");
  configure(
      "resume = 'replays'\n[[rooms]]\nname = 'quick'\nlevels = ['short.toml']\ntime_limit = 3\n");
  start();
  const auto ann = start_player("Ann");
  const auto bob = start_player("Bob", {"--room=quick"});
  const json before = players(2);
  succeeding({"drain"});
  ASSERT_TRUE(eventually([&] { return public_drain()["waits_for"] == json::array({"main"}); }));
  players(2);
  succeeding({"drain", "--within=1s"});
  EXPECT_EQ(server_->process().wait().exit_code, 0);

  RunningServer next({"--config", config_, "--port", server_->port(), "--http-port",
                      std::to_string(server_->http_port())});
  const json after = players(2);
  for (const std::size_t i : {0, 1}) {
    for (const char* field : {"player_id", "name", "room"})
      EXPECT_EQ(after.at(i)[field], before[i][field]);
  }
}

TEST_F(DrainCommand, UnderAgonesACancelledOneLeavesTheServerAllocatedAndUsable) {
  MockSidecar sidecar("Allocated");
  server_.emplace(Words{"--config", config_, "--agones", "--agones-wait-seconds=1"},
                  sidecar.environment());
  const auto ann = start_player("Ann");
  players(1);
  succeeding({"drain", "--within=1h"});
  ASSERT_TRUE(sidecar.hears_reports(2));
  succeeding({"drain", "--cancel"});
  const auto bob = start_player("Bob");
  players(2);
  ASSERT_TRUE(sidecar.hears_reports(2));
  EXPECT_EQ(sidecar.states(), Words{"Allocated"});

  succeeding({"drain", "--within=1s"});
  EXPECT_EQ(server_->process().wait().exit_code, 0);
  EXPECT_EQ(sidecar.requests("/shutdown"), 1);
}

}  // namespace
}  // namespace kirkwood::tests
