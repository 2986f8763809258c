#include "protocol/net/outbox.hpp"

#include <gtest/gtest.h>

#include "protocol/net/sockets.hpp"
#include "tests/support/eventually.hpp"

namespace kirkwood::tests {
namespace {

using namespace protocol;
using Datagram = std::vector<std::uint8_t>;

TEST(Outbox, SendsEveryDatagramInOrderPastOnesThatTheSystemRefuses) {
  const auto sender = UdpSocket::open("127.0.0.1", 0);
  const auto receiver = UdpSocket::open("127.0.0.1", 0);
  ASSERT_TRUE(sender && receiver);
  const Path good{(*receiver)->local_address()};
  const Path refused{{good.remote.ip, 0}};

  // First more than it holds by their number, then by their size.
  std::vector<Datagram> sent;
  {
    Outbox outbox(**sender);
    for (std::uint8_t i = 0; i < 50; ++i) {
      const Datagram datagram(i < 30 ? 1 + i : kMaxDatagramBytes, i);
      outbox.send(i % 10 == 0 ? refused : good, datagram);
      if (i % 10 != 0) sent.push_back(datagram);
    }
  }

  std::vector<Datagram> received;
  eventually([&] {
    (*receiver)->receive([&](Bytes datagram, const Path& from) {
      EXPECT_EQ(from.remote, (*sender)->local_address());
      received.emplace_back(datagram.begin(), datagram.end());
    });
    return received.size() >= sent.size();
  });
  EXPECT_EQ(received, sent);
  EXPECT_EQ((*sender)->send_errors(), 5U);
}

}  // namespace
}  // namespace kirkwood::tests
