#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

struct Faults : testing::Test {
  TempFolder folder;
};

TEST_F(Faults, AfterASuspensionItSkipsTheMissedTicksAndShowsThem) {
  RunningServer server({"--mode=field", "--asteroids=300", "--record-dir", folder.path()});
  const auto bots = server.start_bots(1);
  server.process().signal(SIGSTOP);
  std::this_thread::sleep_for(2600ms);
  server.process().signal(SIGCONT);
  ASSERT_TRUE(server.runs_ticks(10));
  EXPECT_EQ(server.metric("kirkwood_recording_errors_total"), 0);
  EXPECT_GE(server.metric("kirkwood_ticks_skipped_total"), 110);
  EXPECT_GE(server.metric("kirkwood_room_ticks_skipped_total{room=\"main\"}"), 110);
  EXPECT_EQ(server.metric("kirkwood_clients"), 1);
}

TEST_F(Faults, ALogThatNobodyReadsBlocksNoTick) {
  const std::string pipe = folder / "log";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const int unread = open(pipe.c_str(), O_RDWR | O_NONBLOCK);
  while (write(unread, "x", 1) == 1) {
  }
  // It cannot say its ports, so it gets the reserved ones of a server that has stopped.
  RunningServer ports({"--no-record"});
  ports.stop();
  const Process mute({"sh", "-c", R"(exec "$@" 2> "$0")", pipe, KIRKWOOD_SERVER_PROGRAM,
                      "--no-record", "--bind=127.0.0.1", "--port", ports.port(), "--http-port",
                      std::to_string(ports.http_port())});
  ASSERT_TRUE(eventually([&] { return ports.get("/readyz").status == 200; }));
  const auto bots = ports.start_bots(2);
  EXPECT_TRUE(ports.runs_ticks(60));
  close(unread);
}

}  // namespace
}  // namespace kirkwood::tests
