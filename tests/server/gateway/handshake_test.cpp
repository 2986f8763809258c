// What strangers can and cannot get from a server.

#include <gtest/gtest.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/server/puppets.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using protocol::Address;
using protocol::Reason;
using protocol::to_bytes;

const Address kHome{protocol::ipv4({192, 0, 2, 1}), 40000};
const Address kNeighbour{protocol::ipv4({192, 0, 2, 2}), 40000};

Address ipv6(std::uint16_t network, std::uint8_t machine = 1) {
  Address address{{0x20, 0x01, 0x0d, 0xb8}, 40000};
  address.ip[6] = network >> 8;
  address.ip[7] = network & 0xFF;
  address.ip[8] = address.ip[15] = machine;
  return address;
}

server::ServerSettings limited(std::size_t clients_per_address, const std::string& password = "") {
  server::ServerSettings settings = settings_for(field_rules(0));
  settings.max_clients_per_address = clients_per_address;
  settings.password = password;
  return settings;
}

PuppetClient with_cookie(BareServer& server, const Address& address) {
  PuppetClient client;
  server.receive(to_bytes(client.hello), address);
  server.deliver(client, address);
  return client;
}

/// Why a join was refused; none if snapshots came.
std::optional<Reason> refusal(BareServer& server, const Address& address,
                              const std::string& password = "", const std::string& room = "main") {
  PuppetClient client = server.connect(address);
  if (!client.connected()) return client.farewell.value_or(Reason::Other);
  server.receive(client.seal_join({.room = room}, password), address);
  server.run_ticks(3);
  server.deliver(client, address);
  EXPECT_NE(client.snapshots > 0, client.farewell.has_value());
  return client.farewell;
}

TEST(BeforeTheCookie, NoStateNoAllocationNoKeyExchangeAndNoMoreBytesOutThanIn) {
  Cluster cluster(limited(32));
  std::size_t bytes_out = 0;
  std::size_t answers = 0;
  cluster.tap = [&](bool, const Address&, protocol::Bytes bytes) { bytes_out += bytes.size(); };
  for (const protocol::Hello& hello : {PuppetClient().hello, protocol::Hello{.cookie = {1}},
                                       protocol::Hello{.lowest_version = 99}}) {
    for (std::uint8_t kind = 0; kind < 7; ++kind) {
      for (std::uint16_t size = 0; size <= 1300; ++size) {
        Packet datagram = packet_of(to_bytes(hello));
        datagram[0] = kind;
        datagram.resize(size);
        bytes_out = 0;
        cluster.inject(datagram, ipv6(size));
        ASSERT_LE(bytes_out, size);
        answers += bytes_out > 0 ? 1 : 0;
      }
    }
  }
  EXPECT_EQ(answers, 3 * (protocol::kMaxDatagramBytes - sizeof(protocol::Hello) + 1));
  EXPECT_EQ(cluster.server_allocations(), 0U);
  EXPECT_EQ(cluster.counters().key_exchanges, 0U);
  EXPECT_TRUE(cluster.host().idle());
}

TEST(Cookie, LastsAtLeast16SecondsAndAtMost32) {
  for (const protocol::Time phase : {0s, 7s, 15s}) {
    BareServer server(limited(32));
    server.skip(phase);
    const PuppetClient prompt = with_cookie(server, kHome);
    const PuppetClient late = with_cookie(server, kHome);
    server.skip(16s);
    server.receive(to_bytes(prompt.hello), kHome);
    EXPECT_EQ(server.counters.key_exchanges, 1U);
    server.skip(16s);
    server.receive(to_bytes(late.hello), kHome);
    EXPECT_EQ(server.counters.key_exchanges, 1U);
  }
}

TEST(Cookie, IsBoundToTheAddressPortServerAndHello) {
  BareServer server(limited(32));
  const protocol::Hello hello = with_cookie(server, kHome).hello;
  server.receive(to_bytes(hello), kNeighbour);
  server.receive(to_bytes(hello), {kHome.ip, 40001});
  for (std::size_t i = 0; i < offsetof(protocol::Hello, padding); ++i) {
    Packet damaged = packet_of(to_bytes(hello));
    damaged[i] ^= 2;
    server.receive(damaged, kHome);
  }
  BareServer other(limited(32));
  other.receive(to_bytes(hello), kHome);
  EXPECT_TRUE(server.host.idle() && other.host.idle());
  for (int i = 0; i < 3; ++i) server.receive(to_bytes(hello), kHome);
  EXPECT_EQ(server.counters.key_exchanges, 1U);
}

TEST(Handshake, ACopyOfAHelloThatArrivesFirstDoesNotSpoilIt) {
  BareServer server(limited(32));
  const PuppetClient client;
  PuppetClient copier;
  copier.hello = client.hello;
  copier.hello.highest_version = protocol::kProtocolVersion + 1;
  server.connect(kNeighbour, copier);
  EXPECT_TRUE(server.connect(kHome, client).connected());
}

TEST(Handshake, ALaterClientIsGivenOurVersion) {
  BareServer server(limited(32));
  PuppetClient client;
  client.hello.highest_version = 99;
  client.hello.padding.fill(1);
  EXPECT_EQ(server.connect(kHome, client).version, protocol::kProtocolVersion);
}

TEST(Password, OnlyTheRightOneLetsIn) {
  BareServer server(limited(32, "sesame"));
  EXPECT_EQ(refusal(server, kHome, "barley"), Reason::WrongPassword);
  EXPECT_EQ(refusal(server, kHome), Reason::WrongPassword);
  EXPECT_EQ(server.host.matches(), 0U);
  EXPECT_EQ(refusal(server, kHome, "sesame"), std::nullopt);
}

TEST(Password, AProofFromAnotherConnectionIsWorthless) {
  BareServer server(limited(32, "sesame"));
  const auto proof = protocol::password_proof("sesame", server.connect(kHome).handshake_hash());
  PuppetClient client = server.connect(kHome);
  server.receive(client.seal_join({.password_proof = proof}), kHome);
  server.deliver(client, kHome);
  EXPECT_EQ(client.farewell, Reason::WrongPassword);
}

TEST(Password, AnAddressGetsFiveGuessesAndThenOneIn10Seconds) {
  BareServer server(limited(0, "sesame"));
  for (int i = 0; i < 5; ++i) EXPECT_EQ(refusal(server, ipv6(1, i), "no"), Reason::WrongPassword);
  EXPECT_EQ(refusal(server, ipv6(1), "no"), Reason::TooManyAttempts);
  EXPECT_EQ(refusal(server, ipv6(1), "sesame"), Reason::TooManyAttempts);
  EXPECT_EQ(refusal(server, ipv6(2), "sesame"), std::nullopt);
  server.skip(10s);
  EXPECT_EQ(refusal(server, ipv6(1), "no"), Reason::WrongPassword);
  EXPECT_EQ(refusal(server, ipv6(1), "no"), Reason::TooManyAttempts);
}

TEST(AddressLimits, CountClientsByIpv4AddressOrIpv6Network) {
  BareServer server(limited(2));
  for (std::uint8_t i = 1; i <= 3; ++i) {
    EXPECT_EQ(server.connect({kHome.ip, i}).connected(), i <= 2);
    EXPECT_EQ(server.connect(ipv6(1, i)).connected(), i <= 2);
  }
  EXPECT_EQ(refusal(server, kHome), Reason::TooManyAttempts);
  EXPECT_TRUE(server.connect(kNeighbour).connected());
  EXPECT_TRUE(server.connect(ipv6(2)).connected());
  server.skip(10s);  // None of them joined.
  server.skip(3s);
  EXPECT_TRUE(server.host.idle());
  EXPECT_TRUE(server.connect(kHome).connected());
}

TEST(AddressLimits, JoinsAreLimitedEvenIfEachEndsAtOnce) {
  BareServer server(limited(2));
  const auto granted = [&] {
    int count = 0;
    for (int i = 0; i < 50; ++i) {
      PuppetClient client = server.connect(kHome);
      if (!client.connected()) continue;
      server.receive(client.seal_join({.room = ""}), kHome);
      ++count;
    }
    return count;
  };
  EXPECT_EQ(granted(), 12);
  server.skip(1s);
  EXPECT_EQ(granted(), 4);
}

TEST(AddressLimits, OneAddressOpensAsManyRoomsAtOnceAsItMayHaveClientsAndThenOneIn10Seconds) {
  BareServer server(limited(2));
  EXPECT_EQ(refusal(server, ipv6(1, 1), "", "a"), std::nullopt);
  EXPECT_EQ(refusal(server, ipv6(1, 2), "", "b"), std::nullopt);
  server.run_ticks(6 * sim::kTicksPerSecond);  // They fall silent, and lose their connections.
  EXPECT_EQ(refusal(server, ipv6(1, 3), "", "c"), Reason::TooManyAttempts);
  EXPECT_EQ(refusal(server, ipv6(2), "", "d"), std::nullopt);
  server.run_ticks(5 * sim::kTicksPerSecond);
  EXPECT_EQ(refusal(server, ipv6(1, 3), "", "c"), std::nullopt);
}

TEST(AddressLimits, AFullTableEmptiesByItself) {
  server::AddressLimits limits(32);
  for (int network = 0; network < 65'536; ++network) {
    ASSERT_TRUE(limits.allow_handshake(*limits.usage(ipv6(network).ip, 1h), 1h));
  }
  EXPECT_EQ(limits.usage(kHome.ip, 1h), nullptr);
  EXPECT_NE(limits.usage(kHome.ip, 1h + 5s), nullptr);
  EXPECT_EQ(limits.size(), 1U);
}

TEST(Handshake, KeyExchangesAreLimitedOverAllAddresses) {
  BareServer server(limited(32));
  for (int network = 0; network < 300; ++network) server.connect(ipv6(network));
  EXPECT_EQ(server.counters.key_exchanges, 200U);
  server.skip(10ms);
  EXPECT_TRUE(server.connect(kHome).connected());
}

}  // namespace
}  // namespace kirkwood::tests
