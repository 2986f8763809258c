#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "client/net/host_port.hpp"
#include "client/net/network_simulator.hpp"
#include "client/net/sockets.hpp"
#include "protocol/net/sockets.hpp"
#include "sim/os/clock.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/eventually.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;
using protocol::Bytes;
using protocol::Time;
using enum protocol::SessionState;

TEST(HostPort, ReadsNamesAndBothAddressFamilies) {
  const std::pair<const char*, HostPort> cases[] = {{"localhost", {"localhost", 7777}},
                                                    {"example.org:1", {"example.org", 1}},
                                                    {"192.0.2.1", {"192.0.2.1", 7777}},
                                                    {"192.0.2.1:65535", {"192.0.2.1", 65535}},
                                                    {"[::1]", {"::1", 7777}},
                                                    {"[fe80::1%eth0]:9", {"fe80::1%eth0", 9}},
                                                    {"::1", {"::1", 7777}},
                                                    {"2001:db8::1:80", {"2001:db8::1:80", 7777}}};
  for (const auto& [text, expected] : cases) {
    const sim::Result<HostPort> parsed = parse_host_port(text);
    ASSERT_TRUE(parsed) << parsed.error().message;
    EXPECT_TRUE(*parsed == expected) << text;
  }
}

TEST(HostPort, NamesWhatIsWrong) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "missing"},     {":7", "missing"},    {"a:", "65535"},   {"a:0", "65535"},
      {"a:-1", "65535"},   {"a:65536", "65535"}, {"a:7x", "65535"}, {"[::1", "bracket"},
      {"[::1]7", "colon"}, {"[a]:7", "IPv6"},    {"a:7:7", "IPv6"}, {"udp://a", "slash"},
      {"a\nb", "control"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_NE(parse_host_port(text).error().message.find(cause), std::string::npos) << text;
  }
}

TEST(HostPort, ResolvesNumericAddressesAndNamesAnUnknownHost) {
  EXPECT_EQ(protocol::look_up_host("127.0.0.1", 9)->at(0).text(), "127.0.0.1:9");
  EXPECT_EQ(protocol::look_up_host("::1", 9)->at(0).text(), "[::1]:9");
  // No query can be made of an empty label, so no name server is asked.
  EXPECT_TRUE(protocol::look_up_host("no..such", 9)
                  .error()
                  .message.starts_with("cannot find the host \"no..such"));
}

struct Passage {
  int number;
  Time delay;
  bool operator==(const Passage&) const = default;
};

/// Sends a numbered datagram every 10 ms.
std::vector<Passage> passages(const LinkQuality& quality, std::uint64_t seed, int count) {
  NetworkSimulator link(quality, seed);
  std::vector<Passage> arrived;
  Time now{};
  const auto deliver = [&](Bytes datagram) {
    int number = 0;
    std::memcpy(&number, datagram.data(), sizeof number);
    arrived.push_back({number, now - number * 10ms});
  };
  for (int sent = 0; sent < count || link.next_due() != protocol::kNever;) {
    now = std::min(link.next_due(), sent < count ? Time(sent * 10ms) : protocol::kNever);
    link.deliver_due(now, deliver);
    if (sent == count || now != sent * 10ms) continue;
    link.send({reinterpret_cast<const std::uint8_t*>(&sent), sizeof sent}, now, deliver);
    ++sent;
  }
  return arrived;
}

TEST(NetworkSimulator, LatencyAloneKeepsEverythingInOrder) {
  for (const Time latency : {0ms, 75ms}) {
    const std::vector<Passage> arrived = passages({.latency = latency}, 1, 500);
    ASSERT_EQ(arrived.size(), 500U);
    for (int i = 0; i < 500; ++i) ASSERT_TRUE(arrived[i] == (Passage{i, latency})) << i;
  }
}

TEST(NetworkSimulator, JitterFillsItsRangeAndReorders) {
  const std::vector<Passage> arrived = passages({.latency = 50ms, .jitter = 20ms}, 1, 2000);
  const auto [least, most] = std::ranges::minmax(arrived, {}, &Passage::delay);
  EXPECT_NEAR(protocol::to_seconds(least.delay), 0.0305, 0.000501);
  EXPECT_NEAR(protocol::to_seconds(most.delay), 0.0695, 0.000501);
  EXPECT_FALSE(std::ranges::is_sorted(arrived, {}, &Passage::number));
}

TEST(NetworkSimulator, LosesAndDoublesTheGivenShares) {
  EXPECT_NEAR(passages({.loss = 0.2}, 1, 10'000).size(), 8000, 150);
  EXPECT_NEAR(passages({.latency = 1ms, .duplication = 0.3}, 1, 10'000).size(), 13'000, 150);
  EXPECT_TRUE(passages({.loss = 1}, 1, 1000).empty());
}

TEST(NetworkSimulator, ABandwidthSpacesDatagramsOutAndItsQueueOverflows) {
  // With its headers each is 256 bits, which take 20 ms. The queue holds 2,000 of them.
  const std::vector<Passage> arrived = passages({.bandwidth_kbps = 12.8}, 1, 6000);
  EXPECT_NEAR(protocol::to_seconds(arrived[0].delay), 0.02, 1e-6);
  EXPECT_NEAR(protocol::to_seconds(arrived[100].delay), 1.02, 1e-6);
  EXPECT_TRUE(std::ranges::is_sorted(arrived, {}, &Passage::number));
  EXPECT_NEAR(protocol::to_seconds(arrived.back().delay), 40, 0.03);
  EXPECT_NEAR(arrived.size(), 5000, 2);
}

TEST(NetworkSimulator, TheSeedDecidesEverything) {
  const LinkQuality quality{20ms, 30ms, 0.1, 0.1};
  EXPECT_TRUE(passages(quality, 7, 300) == passages(quality, 7, 300));
  EXPECT_FALSE(passages(quality, 7, 300) == passages(quality, 8, 300));
}

TEST(NetworkSimulator, AFullQueueLosesTheRestAndNothingIsAllocated) {
  NetworkSimulator link({.latency = 10ms}, 1);
  const std::array<std::uint8_t, protocol::kMaxDatagramBytes> datagram{};
  std::size_t delivered = 0;
  const auto deliver = [&](Bytes /*datagram*/) { ++delivered; };
  const tests::AllocationCounter allocations;
  for (const Time now : {0s, 1s}) {
    for (int i = 0; i < 1000; ++i) link.send(datagram, now, deliver);
    link.deliver_due(now + 10ms, deliver);
  }
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_EQ(delivered, 2 * link.capacity());
}

TEST(AddressChoice, GoesRoundSilentAddressesAndStaysWithOneThatAnswers) {
  AddressChoice choice(2, 0s);
  EXPECT_FALSE(choice.move_on(Connecting, false, true, 900ms));
  EXPECT_TRUE(choice.move_on(Connecting, false, true, 1s));
  EXPECT_EQ(choice.index(), 1U);
  // The answer is a delayed one from address 0.
  EXPECT_TRUE(choice.move_on(Connecting, true, true, 2s));
  EXPECT_EQ(choice.index(), 0U);
  choice.note_heard(2100ms);
  EXPECT_FALSE(choice.move_on(Connecting, true, true, 9s));
}

TEST(AddressChoice, AnErrorMovesOnEarlyButNeverDisturbsPlay) {
  AddressChoice choice(2, 0s);
  choice.note_error();
  EXPECT_TRUE(choice.move_on(Connecting, false, true, 100ms));
  choice.note_heard(200ms);
  choice.note_error();
  EXPECT_FALSE(choice.move_on(Playing, true, true, 4s));
}

TEST(AddressChoice, ReconnectingRenewsASilentSocketEvenToTheOnlyAddress) {
  AddressChoice choice(1, 0s);
  EXPECT_FALSE(choice.move_on(Connecting, false, true, 3s));
  choice.note_heard(3s);
  EXPECT_TRUE(choice.move_on(Reconnecting, true, true, 8s));
  EXPECT_FALSE(choice.move_on(Reconnecting, true, true, 9s));
  EXPECT_TRUE(choice.move_on(Reconnecting, true, true, 10s));
  choice.note_heard(11s);
  EXPECT_FALSE(choice.move_on(Reconnecting, true, true, 12s));
}

TEST(ServerAddresses, AreLookedUpAgainAtALimitedRateAndOutlastAFailure) {
  const protocol::Address before{protocol::ipv4({192, 0, 2, 1}), 1};
  const protocol::Address after{protocol::ipv4({192, 0, 2, 2}), 1};
  const auto look_ups = std::make_shared<std::atomic<int>>();
  ServerAddresses server({before}, [=]() -> FoundAddresses {
    if (++*look_ups == 1) return sim::Error{"no answer"};
    return std::vector{after};
  });
  const auto refresh_until = [&](Time now, auto done) {
    const auto refresh = [&] {
      server.refresh(now);
      return done();
    };
    EXPECT_TRUE(tests::eventually(refresh, {.longest_pause = 1ms}));
  };
  refresh_until(0s, [&] { return *look_ups == 1; });
  int calls = 0;
  refresh_until(1s, [&] { return ++calls == 50; });
  EXPECT_TRUE(server.known() == std::vector{before});
  refresh_until(2s, [&] { return server.known()[0] == after; });
  EXPECT_TRUE(server.known() == std::vector{after});
  EXPECT_EQ(*look_ups, 2);
}

/// A loopback socket that returns datagrams to their sender.
class Mirror {
 public:
  Mirror() : descriptor_(socket(AF_INET, SOCK_DGRAM, 0)) {
    sockaddr_in local{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof local;
    EXPECT_EQ(bind(descriptor_, reinterpret_cast<sockaddr*>(&local), size), 0);
    getsockname(descriptor_, reinterpret_cast<sockaddr*>(&local), &size);
    address = {protocol::ipv4({127, 0, 0, 1}), ntohs(local.sin_port)};
    const timeval patience{.tv_sec = 2};
    setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  }
  ~Mirror() { close(descriptor_); }

  /// Connected to itself, it keeps its port, and the system refuses everyone else with ICMP.
  void refuse() const {
    sockaddr local{};
    socklen_t size = sizeof local;
    getsockname(descriptor_, &local, &size);
    EXPECT_EQ(connect(descriptor_, &local, size), 0);
  }

  bool reflect() const {
    std::array<char, 64> bytes{};
    sockaddr from{};
    socklen_t size = sizeof from;
    const ssize_t got = recvfrom(descriptor_, bytes.data(), bytes.size(), 0, &from, &size);
    return got > 0 && sendto(descriptor_, bytes.data(), got, 0, &from, size) == got;
  }

  protocol::Address address;

 private:
  int descriptor_;
};

TEST(SessionSocket, PassesARefusingAddressAndThenAllocatesNothing) {
  const Mirror refusing;
  refusing.refuse();
  const Mirror mirror;
  SocketLoop loop;
  int received = 0;
  const protocol::Session session({}, 0s);
  ServerAddresses server({refusing.address, mirror.address});
  SessionSocket socket(
      loop, server, [&](Bytes, Time) { ++received; }, 0s);
  socket.send(protocol::bytes_of("hello"));
  loop.wait(os::steady_now() + 2s);
  EXPECT_TRUE(socket.trouble().starts_with(refusing.address.text())) << socket.trouble();
  socket.follow(session, 100ms);
  ASSERT_TRUE(socket.address() == mirror.address);
  loop.wait(os::steady_now());

  const tests::AllocationCounter allocations;
  for (int i = 0; i < 200; ++i) {
    socket.send(protocol::bytes_of("hello"));
    ASSERT_TRUE(mirror.reflect());
    loop.wait(os::steady_now() + 2s);
  }
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_EQ(received, 200);
  EXPECT_EQ(socket.trouble(), "");
}

}  // namespace
}  // namespace kirkwood::client
