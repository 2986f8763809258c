#include <gmock/gmock.h>

#include <csignal>
#include <deque>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/server/ops/running_server.hpp"
#include "tests/support/raw_connection.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;

int health_check(const RunningServer& server) {
  return run_program({KIRKWOOD_SERVER_PROGRAM, "healthcheck"},
                     {"KIRKWOOD_HTTP_PORT=" + std::to_string(server.http_port())})
      .exit_code;
}

TEST(Http, AnEmptyServerIsHealthyAndReadyAndAStoppedOneIsNot) {
  RunningServer server({"--no-record", "--threads=3"});
  EXPECT_EQ(server.get("/healthz").status, 200);
  EXPECT_EQ(server.get("/readyz?probe").status, 200);
  EXPECT_EQ(server.get("/nothing").status, 404);
  EXPECT_EQ(health_check(server), 0);
  EXPECT_EQ(server.stop().exit_code, 0);
  EXPECT_EQ(health_check(server), 1);
}

TEST(Http, AMistypedConfigLeavesItHealthyAndReachableAndFailsAReload) {
  const TempFolder folder;
  const std::string sound = "data_dir = 'data'\nno_record = true\n";
  write_file(folder / "config", sound);
  const RunningServer server({"--config", folder / "config"});
  const auto run = [&](Words words) {
    words.insert(words.begin(), {KIRKWOOD_SERVER_PROGRAM, "--config", folder / "config"});
    return run_program(words);
  };
  for (const char* slip :
       {"bots = 'many'\n", "botz = 1\n", "motd = 'open\n", "no_record = true\n"}) {
    write_file(folder / "config", slip + sound);
    EXPECT_EQ(run({"healthcheck"}).out, "healthy\n") << slip;
    EXPECT_EQ(run({"admin", "players"}).exit_code, 0) << slip;
    EXPECT_EQ(run({"admin", "reload"}).exit_code, 1) << slip;
    EXPECT_EQ(server.metric("kirkwood_last_reload_successful"), 0);
    EXPECT_EQ(run({}).exit_code, 2) << slip;
  }
}

TEST(Http, AStuckThreadMakesItUnhealthy) {
  RunningServer server({"--no-record", "--threads=2"});
  ASSERT_EQ(server.get("/healthz").status, 200);
  for (const pid_t thread : {server.thread_named("kirkwood-tick"), server.process().pid()}) {
    const FrozenThread stuck(thread);
    EXPECT_EQ(health_check(server), 1);
  }
  EXPECT_EQ(server.get("/healthz").status, 200);
}

TEST(Http, RoomsSpreadOverThreadsAndTheirNamesStayText) {
  const TempFolder folder;
  const std::string name = R"(../é "x"\} 1)";
  RunningServer server({"--record-dir", folder / "replays", "--threads=2", "--log-format=json"});
  const auto crowd = server.start_bots(4, {"--rooms=2"});
  const auto odd = server.start_bots(1, {"--room", name, "--seats=3"});
  ASSERT_TRUE(server.runs_ticks(90));

  const auto status = nlohmann::json::parse(server.get("/status").body);
  EXPECT_EQ(status["clients"], 5);
  ASSERT_EQ(status["rooms"].size(), 3U);
  EXPECT_EQ(status["rooms"][0]["name"], name);
  EXPECT_EQ(status["rooms"][0]["players"], 3);
  EXPECT_EQ(status["rooms"][0]["mode"], "versus");
  EXPECT_EQ(server.metric("kirkwood_rooms"), 3);
  EXPECT_GT(server.metric(R"(kirkwood_room_load_ratio{room="../é \"x\"\\} 1"})"), 0);
  EXPECT_GE(server.metric("kirkwood_tick_duration_seconds_count"), 90);
  EXPECT_GE(server.metric(R"(kirkwood_tick_lateness_seconds_bucket{le="+Inf"})"), 90);
  EXPECT_EQ(server.metric("kirkwood_recording_errors_total"), 0);

  // With one of the two threads held, the other's rooms go on.
  {
    const FrozenThread stuck(server.thread_named("kirkwood-tick"));
    EXPECT_TRUE(server.runs_ticks(10));
  }
  odd->signal(SIGTERM);
  EXPECT_TRUE(eventually([&] { return server.metric("kirkwood_rooms") == 2; }));

  std::istringstream log(server.stop().err);
  int naming_it = 0;
  for (std::string line; std::getline(log, line);) {
    const std::string message = nlohmann::json::parse(line).at("message");
    naming_it += message.starts_with(R"(room "../é \"x\"\\} 1")") ? 1 : 0;
  }
  EXPECT_GE(naming_it, 4);
  EXPECT_EQ(replays_in(folder / "replays").size(), 3U);
  EXPECT_TRUE(replays_in(folder.path()).empty());
}

TEST(Http, SlowAndOversizedRequestsHoldUpNeitherTicksNorHealthNorAStop) {
  RunningServer server({"--no-record"});
  const auto bots = server.start_bots(1);
  std::deque<RawConnection> slow;
  for (int i = 0; i < 100; ++i) slow.emplace_back(server.http_port()).send("GET /metr");
  EXPECT_EQ(slow.front().receive(), "");  // pushed out by newer ones
  EXPECT_EQ(server.get("/healthz").status, 200);
  EXPECT_TRUE(server.runs_ticks(30));

  const RawConnection huge(server.http_port());
  int megabytes = 0;
  while (megabytes < 200 && huge.send(std::string(1 << 20, 'x'))) ++megabytes;
  EXPECT_LT(megabytes, 200);
  const RawConnection post(server.http_port());
  post.send("POST /status HTTP/1.0\r\n\r\n");
  EXPECT_THAT(post.receive(), HasSubstr("405"));
  EXPECT_EQ(slow.back().receive(), "");  // at its deadline

  slow.emplace_back(server.http_port()).send("GET /");
  EXPECT_EQ(server.stop().exit_code, 0);
}

TEST(Http, ATakenPortStopsTheStart) {
  const RunningServer first({"--no-record"});
  const ProgramResult second =
      run_program({KIRKWOOD_SERVER_PROGRAM, "--bind=127.0.0.1", "--port=0", "--no-record",
                   "--http-port", std::to_string(first.http_port())});
  EXPECT_EQ(second.exit_code, 1);
  EXPECT_THAT(second.err, HasSubstr("Address already in use"));
}

}  // namespace
}  // namespace kirkwood::tests
