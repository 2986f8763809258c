// The threaded server on real loopback sockets. These tests wait on the real clock, for a
// condition and never for a fixed time.

#include "server/runtime/threads/service.hpp"

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <list>

#include "protocol/net/sockets.hpp"
#include "protocol/session/session.hpp"
#include "sim/os/clock.hpp"
#include "sim/os/timed_thread.hpp"
#include "tests/server/whole_replays.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/machine_needs.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using protocol::Bytes;

bool has_ipv6() {
  return static_cast<bool>(protocol::UdpSocket::open("::1", 0));
}

/// From now on this thread cannot make an IPv6 socket, as on a kernel without IPv6.
bool deny_ipv6_to_this_thread() {
  std::array<sock_filter, 6> rules = {{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_INET6, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EAFNOSUPPORT),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{rules.size(), rules.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

/// A socket that dials one loopback address, and expects every reply to come from there.
class Line {
 public:
  Line(const std::string& ip, std::uint16_t port)
      : server_{protocol::parse_ip(ip).value_or(protocol::ipv4({127, 0, 0, 1})), port} {
    auto opened = protocol::UdpSocket::open(protocol::is_ipv4(server_.ip) ? "127.0.0.1" : "::1", 0);
    KIRKWOOD_ASSERT(static_cast<bool>(opened));
    socket_ = std::move(*opened);
  }

  void send(Bytes datagram) { socket_->send({server_}, datagram); }
  void receive(sim::FunctionRef<void(Bytes)> use) {
    socket_->receive([&](Bytes datagram, const protocol::Path& from) {
      EXPECT_TRUE(from.remote == server_) << from.remote.text();
      use(datagram);
    });
  }

 private:
  protocol::Address server_;
  std::unique_ptr<protocol::UdpSocket> socket_;
};

struct Player {
  Player(const std::string& ip, std::uint16_t port, const std::string& room)
      : line(ip, port), session({.join = {.room = room, .names = {"Pilot"}}}, os::steady_now()) {}

  void pump() {
    line.receive([&](Bytes datagram) { session.receive(datagram, os::steady_now()); });
    session.update(
        os::steady_now(),
        [](const protocol::View&, sim::SeatId, std::size_t) { return sim::Input{.buttons = 1}; },
        [&](Bytes datagram) { line.send(datagram); });
    session.clear_events();
  }

  auto company() const {
    return std::ranges::count(session.replica().roster(), true, &protocol::Player::present);
  }

  Line line;
  protocol::Session session;
};

class Service : public testing::Test {
 protected:
  Service() {
    settings_.server.rules = field_rules(100);
    settings_.server.max_clients_per_address = 0;
  }
  ~Service() override { stop(); }

  void open() {
    auto opened = server::Service::open(settings_);
    KIRKWOOD_ASSERT(static_cast<bool>(opened));
    service_ = std::move(*opened);
  }
  void start() {
    if (service_ == nullptr) open();
    thread_ = std::thread([this] { service_->run(); });
  }
  void stop() {
    if (!thread_.joinable()) return;
    service_->stop();
    thread_.join();
  }

  Player& add(const std::string& ip, const std::string& room = "main") {
    return players_.emplace_back(ip, service_->address().port, room);
  }

  bool play_until(sim::FunctionRef<bool()> done) {
    const auto play = [&] {
      for (Player& player : players_) player.pump();
      return done();
    };
    return eventually(play, {.longest_pause = 2ms});
  }
  bool all_play() {
    return play_until([&] {
      return std::ranges::all_of(players_, [](const Player& player) {
        return player.session.state() == protocol::SessionState::Playing;
      });
    });
  }
  bool run_ticks(std::uint64_t ticks) {
    const std::uint64_t end = service_->counters().ticks + ticks;
    return play_until([&] { return service_->counters().ticks >= end; });
  }

  TempFolder folder_;
  server::ServiceSettings settings_{.bind = "127.0.0.1", .port = 0};
  std::unique_ptr<server::Service> service_;
  std::thread thread_;
  std::list<Player> players_;
};

TEST_F(Service, Ipv4AndIpv6ClientsShareARoomAndHearFromTheAddressesTheyDialled) {
  KIRKWOOD_TEST_NEEDS(has_ipv6(), "the IPv6 loopback address");
  settings_.bind = "";
  start();
  for (const char* ip : {"127.0.0.1", "127.0.0.2", "::1"}) add(ip);
  ASSERT_TRUE(all_play());
  for (const Player& player : players_) {
    EXPECT_TRUE(play_until([&] { return player.company() == 3; }));
  }
}

TEST_F(Service, FallsBackToIpv4OnAHostWithoutIpv6) {
  settings_.bind = "";
  std::thread([&] {
    ASSERT_TRUE(deny_ipv6_to_this_thread()) << "this test needs seccomp filters";
    EXPECT_FALSE(has_ipv6());
    open();
  }).join();
  ASSERT_NE(service_, nullptr);
  EXPECT_TRUE(protocol::is_ipv4(service_->address().ip));
  start();
  add("127.0.0.2");
  EXPECT_TRUE(all_play());
}

TEST_F(Service, ATakenPortIsAnErrorThatNamesIt) {
  open();
  settings_.port = service_->address().port;
  const auto second = server::Service::open(settings_);
  ASSERT_FALSE(second);
  EXPECT_EQ(second.error().message,
            "cannot listen on UDP " + service_->address().text() + ": Address already in use");
}

TEST_F(Service, ReadsAllOfABurstOfSeveralBatchesWithNothingMoreToWakeIt) {
  open();
  Line line("127.0.0.1", service_->address().port);
  for (std::uint64_t total = 100; total <= 500; total += 100) {
    for (int i = 0; i < 100; ++i) line.send(protocol::bytes_of("junk"));
    if (!thread_.joinable()) start();  // So the first burst is all there before any read.
    ASSERT_TRUE(play_until([&] { return service_->counters().malformed_datagrams == total; }));
  }
}

TEST_F(Service, AllocatesNothingOnAnyThreadWhileRoomsRun) {
  settings_.threads = 2;
  settings_.server.bots = 1;
  settings_.server.record_folder = folder_.path();
  start();
  for (const char* room : {"a", "a", "b"}) add("127.0.0.1", room);
  ASSERT_TRUE(all_play());
  const auto recorded_bytes = [&] {
    std::uintmax_t bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder_.path())) {
      bytes += file.file_size();
    }
    return bytes;
  };
  ASSERT_TRUE(run_ticks(2 * 90));
  const std::uintmax_t before = recorded_bytes();
  const AllocationCounter allocations(AllocationCounter::Threads::All);
  ASSERT_TRUE(run_ticks(2 * 150));
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_GT(recorded_bytes(), before);
}

TEST_F(Service, TwoTickThreadsServeJoinsAndLeavesAndStopWithEveryoneTold) {
  settings_.threads = 2;
  settings_.server.record_folder = folder_.path();
  start();
  for (int round = 0; round < 16; ++round) {
    add("127.0.0.1", "room " + std::to_string(round / 2));
    ASSERT_TRUE(all_play());
    if (players_.size() < 5) continue;
    Player& oldest = players_.front();
    oldest.session.leave([&](Bytes datagram) { oldest.line.send(datagram); });
    players_.pop_front();
  }
  ASSERT_TRUE(run_ticks(30));
  stop();
  for (const Player& player : players_) {
    EXPECT_TRUE(play_until([&] { return !player.session.explanation().empty(); }));
    EXPECT_EQ(player.session.explanation(), "the server is shutting down");
  }
  EXPECT_EQ(expect_whole_replays(folder_.path()), 8U);
}

// The disk's thread serves a few recordings at a time, so each stop finds it at another point.
TEST_F(Service, AStopFinishesEveryRecordingOfManyRooms) {
  constexpr std::uint32_t kRooms = 40;
  settings_.server.max_rooms = kRooms + 1;
  settings_.server.record_folder = folder_.path();
  for (std::size_t stops = 1; stops <= 4; ++stops) {
    open();
    start();
    for (std::size_t room = 0; room < kRooms; ++room)
      add("127.0.0.1", "room " + std::to_string(room));
    ASSERT_TRUE(all_play());
    ASSERT_TRUE(run_ticks(stops * kRooms / 2));
    stop();
    players_.clear();
    ASSERT_EQ(expect_whole_replays(folder_.path()), stops * kRooms);
  }
}

}  // namespace
}  // namespace kirkwood::tests
