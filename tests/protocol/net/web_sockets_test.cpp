#include "protocol/net/web_sockets.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "protocol/net/shared_ring.hpp"
#include "protocol/secure/crypto.hpp"
#include "server/http/http_server.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/raw_web_socket.hpp"

namespace kirkwood::tests {
namespace {

using protocol::bytes_of;
using protocol::WebSockets;

struct WebSocketServer : testing::Test {
  /// Has the client say something, and returns the path that it came by.
  protocol::Path meet(const RawWebSocket& client, const std::string& message = "hello") {
    client.send(RawWebSocket::frame(message));
    return path_of(message);
  }

  /// Waits for it.
  protocol::Path path_of(const std::string& message) {
    std::optional<protocol::Path> path;
    eventually([&] {
      sockets.receive([&](const WebSockets::Arrival& arrival) {
        if (std::ranges::equal(arrival.bytes, bytes_of(message))) path = arrival.from;
      });
      return path.has_value();
    });
    return path.value();
  }

  WebSockets sockets{[] {}};
  std::unique_ptr<server::HttpServer> http = std::move(*server::HttpServer::open(
      {.address = {protocol::ipv4({127, 0, 0, 1})}, .web_sockets = &sockets},
      [](const server::HttpRequest&) { return server::HttpReply{101}; }));
  std::uint16_t port = http->address().port;
};

TEST_F(WebSocketServer, CarriesWholeDatagramsBothWays) {
  const RawWebSocket client(port, 9);
  const std::string full(1200, 'x');
  const protocol::Path path = meet(client, full);
  EXPECT_EQ(path.remote.ip, protocol::ipv4({127, 0, 0, 9}));
  sockets.send(path, bytes_of(full));
  sockets.send(path, bytes_of("next"));
  EXPECT_EQ(client.receive_message(), full);
  EXPECT_EQ(client.receive_message(), "next");
}

TEST_F(WebSocketServer, WhatIsSentJustBeforeACloseArrives) {
  for (int round = 0; round < 50; ++round) {
    const RawWebSocket client(port);
    const protocol::Path path = meet(client);
    for (const char* word : {"so", "long"}) sockets.send(path, bytes_of(word));
    sockets.close(path);
    ASSERT_EQ(client.receive_message(), "so");
    ASSERT_EQ(client.receive_message(), "long");
    ASSERT_EQ(client.receive(4, MSG_WAITALL), RawWebSocket::closing(1000));
    client.send(RawWebSocket::frame("", RawWebSocket::kClose));
    ASSERT_EQ(client.receive_until_closed(), "");
  }
}

TEST_F(WebSocketServer, SaysInACloseFrameWhyItCloses) {
  const std::string unmasked = "\x82\x01x";
  for (const auto& [frame, code] :
       {std::pair(RawWebSocket::frame("a", RawWebSocket::kText), 1003),
        {RawWebSocket::frame(std::string(1201, 'x')), 1009},
        {unmasked, 1002},
        {RawWebSocket::frame("\x03\xE8", RawWebSocket::kClose), 1000}}) {
    const RawWebSocket client(port);
    client.send(frame);
    EXPECT_EQ(client.receive(4, MSG_WAITALL), RawWebSocket::closing(code));
  }
  const RawWebSocket last(port);
  meet(last);
  sockets.stop();
  EXPECT_EQ(last.receive(4, MSG_WAITALL), RawWebSocket::closing(1001));
}

TEST_F(WebSocketServer, JoinsAMessagesFragmentsAndAnswersAPingBetweenThem) {
  const RawWebSocket client(port);
  std::string first = RawWebSocket::frame("hel");
  std::string last = RawWebSocket::frame("lo");
  first[0] = '\x02';
  last[0] = '\x80';
  client.send(first + RawWebSocket::frame("there?", RawWebSocket::kPing) + last);
  EXPECT_EQ(client.receive_message(), "there?");
  EXPECT_EQ(path_of("hello").remote.ip, protocol::ipv4({127, 0, 0, 1}));
}

TEST_F(WebSocketServer, AStalledClientIsSkippedAndCostsAnotherNothing) {
  const RawWebSocket stalled(port);
  const RawWebSocket other(port);
  const protocol::Path to_stalled = meet(stalled);
  const protocol::Path to_other = meet(other);
  constexpr int kDatagrams = 3000;
  const std::string full(1200, 'x');
  for (int i = 0; i < kDatagrams; ++i) {
    const std::string number = std::to_string(i);
    const AllocationCounter allocations(AllocationCounter::Threads::This);
    sockets.send(to_stalled, bytes_of(full));
    sockets.send(to_other, bytes_of(number));
    ASSERT_EQ(allocations.count(), 0U);
    ASSERT_EQ(other.receive_message(), number);
  }
  // Only what fits the receiver's own buffer is on its way.
  const std::uint64_t skipped = sockets.totals().skipped_datagrams;
  EXPECT_GT(skipped, kDatagrams - 500U);
  for (std::uint64_t i = skipped; i < kDatagrams; ++i) ASSERT_EQ(stalled.receive_message(), full);
  sockets.send(to_stalled, bytes_of("fresh"));
  EXPECT_EQ(stalled.receive_message(), "fresh");
}

TEST_F(WebSocketServer, ClosesAClientThatBreaksALimit) {
  const RawWebSocket other(port);
  const protocol::Path to_other = meet(other);
  const auto repeated = [](const std::string& frame) {
    std::string frames;
    for (int i = 0; i < 10'000; ++i) frames += frame;
    return frames;
  };
  std::uint64_t closed = 0;
  for (const std::string& frames :
       {RawWebSocket::frame(std::string(1201, 'x')), RawWebSocket::frame("a", RawWebSocket::kText),
        repeated(RawWebSocket::frame("a")),
        repeated(RawWebSocket::frame("", RawWebSocket::kPing))}) {
    {
      const RawWebSocket client(port);
      client.send(frames);
      client.receive_until_closed();
    }
    meet(other);
    EXPECT_EQ(sockets.totals().closed_at_limits, ++closed);
    sockets.send(to_other, bytes_of("still here"));
    EXPECT_EQ(other.receive_message(), "still here");
  }
}

TEST(SharedRing, PassesEveryItemOfSeveralWritersInTheirOrder) {
  constexpr int kItems = 20'000;
  protocol::SharedRing<std::pair<int, int>, 64> ring;
  std::vector<std::jthread> writers;
  writers.reserve(3);
  for (int writer = 0; writer < 3; ++writer) {
    writers.emplace_back([&ring, writer] {
      for (int i = 0; i < kItems; ++i) {
        while (!ring.push([&](auto& item) { item = {writer, i}; })) std::this_thread::yield();
      }
    });
  }
  std::array<int, 3> next{};
  const auto check = [&](const auto& item) { EXPECT_EQ(item.second, next.at(item.first)++); };
  for (int taken = 0; taken < 3 * kItems; ++taken) {
    while (!ring.pop(check)) std::this_thread::yield();
  }
  EXPECT_FALSE(ring.pop(check));
}

}  // namespace
}  // namespace kirkwood::tests
