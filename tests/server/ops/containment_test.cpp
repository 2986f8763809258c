// The real program under signals, limits on memory, and repeated crashes.

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <csignal>

#include "protocol/net/sockets.hpp"
#include "sim/os/memory.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

TEST(Signals, OnlyThoseThatAskForAStopEndAMatch) {
  RunningServer server({"--no-record"});
  const auto bots = server.start_bots(1);
  for (const int number : {SIGHUP, SIGUSR1, SIGUSR2, SIGPIPE, SIGALRM, SIGXCPU, SIGXFSZ, SIGVTALRM,
                           SIGPROF, SIGIO, SIGPWR, SIGRTMIN, SIGRTMAX}) {
    server.process().signal(number);
  }
  ASSERT_TRUE(server.runs_ticks(30));
  EXPECT_EQ(server.metric("kirkwood_clients"), 1);
  server.process().signal(SIGQUIT);
  EXPECT_EQ(server.process().wait().exit_code, 0);
  EXPECT_THAT(bots->wait().err, HasSubstr("shutting down"));
}

TEST(Metrics, AreServedWhileTheSocketsThreadIsStuckAndCountWhatTheKernelDrops) {
  RunningServer server({"--no-record"});
  const auto sender = protocol::UdpSocket::open("127.0.0.1", 0);
  const protocol::Address to{protocol::ipv4({127, 0, 0, 1}),
                             static_cast<std::uint16_t>(std::stoi(server.port()))};
  const FrozenThread stuck(server.process().pid());
  const std::vector<std::uint8_t> junk(1200);
  for (int i = 0; i < 10'000; ++i) (*sender)->send({to}, junk);  // more than any buffer it gets
  const server::HttpReply reply = server.get("/metrics");
  EXPECT_EQ(reply.status, 200);
  EXPECT_THAT(reply.body, HasSubstr("\nkirkwood_ticks_total 0"));
  EXPECT_THAT(reply.body, Not(HasSubstr("kirkwood_rooms")));
  EXPECT_GT(server.metric("kirkwood_socket_receive_drops_total"), 1000);
  // If each waited its 2 s, these would outlast the test's time limit.
  for (int i = 0; i < 200; ++i) ASSERT_EQ(server.get("/status").status, 503);
}

TEST(Socket, CountsFailedSendsAndNamesTheSysctlThatCapsItsBuffer) {
  const auto socket = protocol::UdpSocket::open("127.0.0.1", 0);
  (*socket)->send({{protocol::ipv4({127, 0, 0, 1}), 0}}, std::vector<std::uint8_t>(1));
  EXPECT_EQ((*socket)->send_errors(), 1U);

  const int capped = 100'000;
  setsockopt((*socket)->descriptor(), SOL_SOCKET, SO_RCVBUF, &capped, sizeof capped);
  EXPECT_THAT((*socket)->buffer_warning().value_or(""),
              testing::AllOf(HasSubstr("net.core.rmem_max is 100000"),
                             HasSubstr("sysctl -w net.core.rmem_max=4194304")));
}

TEST(ControlGroup, TheLowestLimitOnTheWayUpCountsInEitherVersion) {
  const TempFolder root;
  const auto put = [&](const std::string& path, const std::string& text) {
    fs::create_directories((root / path).parent_path());
    write_file(root / path, text);
  };
  EXPECT_EQ(os::control_group_limit(root.path()), ~std::uint64_t{0});
  put("proc/self/cgroup", "0::/games.slice/kirkwood.service\n");
  put("sys/fs/cgroup/games.slice/kirkwood.service/memory.max", "max\n");
  put("sys/fs/cgroup/games.slice/memory.max", "500\n");
  EXPECT_EQ(os::control_group_limit(root.path()), 500U);
  // A container of version 1 is told the host's path, but has its own group at the top.
  put("proc/self/cgroup", "5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f\n");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "400\n");
  EXPECT_EQ(os::control_group_limit(root.path()), 400U);
  EXPECT_EQ(os::free_memory(400), 0U);
}

struct Containment : testing::Test {
  /// Leaves an interrupted match in that room.
  void interrupt(const std::string& room, int signal, const Words& flags = {}) const {
    Words words = {"--record-dir", replays};
    words.insert(words.end(), flags.begin(), flags.end());
    RunningServer server(words);
    const auto bots = server.start_bots(1, {"--room", room});
    ASSERT_TRUE(server.process().wait_for_line("recording to", std::chrono::seconds(60)));
    server.process().signal(signal);
    server.process().wait();
  }

  std::string large_level() const {
    write_file(folder / "large.toml",
               "name = \"Large\"\n[pool]\nasteroids = 1000000\n[[asteroids]]\ncount = 5\n");
    return "--level=" + (folder / "large.toml").string();
  }

  TempFolder folder;
  const std::string replays = folder / "replays";
};

TEST_F(Containment, AMatchThatCrashesTheServerAgainIsSetAsideByName) {
  interrupt("cursed", SIGSEGV);
  {
    RunningServer again({"--record-dir", replays, "--resume", replays});
    ASSERT_TRUE(again.process().wait_for_line("\"cursed\": resumed"));
    again.process().signal(SIGSEGV);
    EXPECT_EQ(again.process().wait().exit_code, 128 + SIGSEGV);
  }
  RunningServer server({"--record-dir", replays, "--resume", replays});
  EXPECT_THAT(server.process().wait_for_line("set aside").value_or(""),
              testing::AllOf(HasSubstr("\"cursed\""), HasSubstr(".kwr.crashes")));
  const auto bots = server.start_bots(1, {"--room=cursed"});
  EXPECT_EQ(server.metric("kirkwood_resumption_failures_total"), 1);
  EXPECT_THAT(server.stop().err, HasSubstr("\"cursed\": opened"));
}

#ifndef KIRKWOOD_SANITIZED  // A sanitizer needs terabytes of address space.

void cap_address_space(RunningServer& server, rlim_t bytes) {
  const rlimit cap{bytes, RLIM_INFINITY};
  ASSERT_EQ(prlimit(server.process().pid(), RLIMIT_AS, &cap, nullptr), 0);
}

TEST_F(Containment, UnderACapOnMemoryAJoinIsRefusedAndTheOthersPlayOn) {
  RunningServer server({"--no-record"});
  const auto bots = server.start_bots(1);
  cap_address_space(server, 1);
  const ProgramResult refused = run_program(
      {KIRKWOOD_BOTS_PROGRAM, "127.0.0.1:" + server.port(), "--room=new", "--seconds=1"});
  EXPECT_THAT(refused.err, HasSubstr("too little memory"));
  cap_address_space(server, RLIM_INFINITY);
  const auto more = server.start_bots(1, {"--room=new"});
  EXPECT_TRUE(eventually([&] { return server.metric("kirkwood_joins_total") == 2; }));
  EXPECT_GE(server.metric("kirkwood_memory_shortages_total"), 1);
}

TEST_F(Containment, AMatchTooLargeForTheCapIsNamedAndTheOtherIsResumed) {
  interrupt("small", SIGTERM);
  interrupt("large", SIGTERM, {large_level()});
  Process server({"prlimit", "--as=400000000", KIRKWOOD_SERVER_PROGRAM, "--bind=127.0.0.1",
                  "--port=0", "--record-dir", replays, "--resume", replays});
  EXPECT_TRUE(server.wait_for_line("\"small\": resumed"));
  EXPECT_THAT(server.wait_for_line("cannot resume").value_or(""),
              testing::AllOf(HasSubstr("-large-"), HasSubstr("MiB of memory")));
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait().exit_code, 0);
}

#endif

}  // namespace
}  // namespace kirkwood::tests
