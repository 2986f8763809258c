// What a player is told when a join fails, and which servers a client gets on with.

#include <gtest/gtest.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/server/puppets.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using protocol::Bytes;
using protocol::to_bytes;

/// Seed 0 has a perfect link, and the others a bad one.
class Refused : public testing::TestWithParam<int> {
 protected:
  static LinkQuality link() {
    if (GetParam() == 0) return {};
    return {.latency = 100ms, .jitter = 30ms, .loss = 0.25, .duplication = 0.1, .corruption = 0.05};
  }

  static std::string told(Cluster& cluster, const Client& client) {
    EXPECT_TRUE(cluster.run_until(
        [&] { return client.session->state() == protocol::SessionState::Ended; }, 15s));
    return client.session->explanation();
  }

  static std::string told(Cluster& cluster, protocol::SessionOptions options) {
    return told(cluster, cluster.add_client(std::move(options), link()));
  }

  server::ServerSettings settings_ = settings_for(field_rules(0, 1, 2));
};

TEST_P(Refused, ByAFullServer) {
  settings_.max_rooms = 1;
  Cluster cluster(settings_, GetParam());
  cluster.add_client();
  ASSERT_TRUE(cluster.run_until_joined());
  EXPECT_EQ(told(cluster, players(2)), "the server is full: the room has too few free seats");
  EXPECT_EQ(told(cluster, players(1, "other")), "the server is full: it can open no more rooms");
}

TEST_P(Refused, ForThePassword) {
  settings_.password = "sesame";
  Cluster cluster(settings_, GetParam());
  EXPECT_EQ(told(cluster, {.password = "barley"}), "wrong password");
  EXPECT_EQ(told(cluster, players()), "wrong password: this server needs one");
  const Client& client = cluster.add_client({.password = "sesame"}, link());
  EXPECT_TRUE(cluster.run_until([&] { return client.playing(); }, 10s));
}

TEST_P(Refused, ByAServerThatIsShuttingDown) {
  Cluster cluster(settings_, GetParam());
  const Client& player = cluster.add_client(players(), link());
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.shut_down();
  EXPECT_EQ(told(cluster, player), "the server is shutting down");
  EXPECT_EQ(told(cluster, players()), "the server is shutting down");
}

TEST_P(Refused, ByAServerWithAnotherKeyWhichIsToldNothing) {
  Cluster cluster(settings_, GetParam());
  cluster.tap = [](bool to_server, const protocol::Address&, Bytes datagram) {
    EXPECT_TRUE(!to_server || protocol::read_layout<protocol::Hello>(datagram));
  };
  EXPECT_EQ(told(cluster, {.password = "sesame", .server_key = protocol::random_key()}),
            "the server's key is " + protocol::key_text(settings_.key.public_key) +
                ", not the pinned one; this may be an impostor");
  cluster.tap = nullptr;
  const Client& client = cluster.add_client({.server_key = settings_.key.public_key}, link());
  EXPECT_TRUE(cluster.run_until([&] { return client.playing(); }, 10s));
}

INSTANTIATE_TEST_SUITE_P(Seed, Refused, testing::Range(0, 8));

/// A session whose datagrams the test carries by hand.
class Joining : public testing::Test {
 protected:
  std::vector<Packet> update(protocol::Time now) {
    std::vector<Packet> sent;
    session_->update(
        now, [](const protocol::View&, sim::SeatId, std::size_t) { return sim::Input{}; },
        [&](Bytes datagram) { sent.push_back(packet_of(datagram)); });
    return sent;
  }

  protocol::Hello hello(protocol::Time now = {}) {
    return protocol::read_layout<protocol::Hello>(update(now).at(0)).value_or(protocol::Hello{});
  }

  /// Joins a real server for at most a second, while `meddle` sees each datagram in either
  /// direction.
  bool joins(const std::function<void(Packet&)>& meddle) {
    server::ServerSettings settings = settings_for(field_rules(0, 1, 1));
    settings.max_clients_per_address = 1;
    BareServer server(settings);
    session_ = std::make_unique<protocol::Session>(players(), server.now);
    for (int tick = 0; tick < 60 && !playing(); ++tick) {
      for (Packet& datagram : update(server.now)) {
        meddle(datagram);
        server.receive(datagram, address_);
      }
      server.run_ticks(1);
      for (BareServer::Sent& sent : std::exchange(server.sent, {})) {
        if (sent.to != address_) continue;
        meddle(sent.bytes);
        session_->receive(sent.bytes, server.now);
      }
    }
    return playing();
  }

  bool playing() const { return session_->state() == protocol::SessionState::Playing; }

  protocol::Address address_{protocol::ipv4({192, 0, 2, 1}), 40000};
  std::unique_ptr<protocol::Session> session_ = std::make_unique<protocol::Session>(players(), 0s);
};

TEST_F(Joining, SurvivesDamageToAnyByteOfAnyDatagram) {
  // Hello, challenge, hello, accept, join, snapshot.
  for (int victim = 0; victim < 6; ++victim) {
    for (std::size_t byte = 0; byte < 60; ++byte) {
      int count = 0;
      ASSERT_TRUE(joins([&](Packet& datagram) {
        if (count++ == victim) datagram[byte % datagram.size()] ^= 2;
      })) << "datagram "
          << victim << ", byte " << byte << ": " << session_->explanation();
    }
  }
}

TEST_F(Joining, SurvivesAChangeOfPortAtAnyStep) {
  for (int step = 0; step < 6; ++step) {
    int count = 0;
    EXPECT_TRUE(joins([&](Packet&) { address_.port += count++ == step ? 1 : 0; })) << step;
  }
}

TEST_F(Joining, SilenceSuggestsCheckingThePort) {
  update(10s);
  EXPECT_EQ(session_->explanation(),
            "no answer from the server; check its address, that it is running, and that its UDP "
            "port is open and forwarded");
}

TEST_F(Joining, AnotherVersionIsNamedWhateverOneDamagedOrForeignRefusalSays) {
  const protocol::Refusal refusal{.echo = protocol::echo_of(hello().ephemeral),
                                  .reason = static_cast<std::uint8_t>(wire::Reason::OtherVersion),
                                  .lowest_version = 70,
                                  .highest_version = 90};
  for (const protocol::Refusal& heard :
       {protocol::Refusal{}, protocol::Refusal{}, {.echo = refusal.echo}, refusal, refusal}) {
    session_->receive(to_bytes(heard), 0s);
  }
  update(0s);
  EXPECT_EQ(session_->explanation(),
            "the server speaks another protocol version: it speaks 70 to 90, and this program 2");
}

TEST_F(Joining, ARefusalHeardOnlyOnceExplainsTheSilenceAfterIt) {
  const protocol::Refusal refusal{.echo = protocol::echo_of(hello().ephemeral),
                                  .reason = static_cast<std::uint8_t>(wire::Reason::ShuttingDown)};
  session_->receive(to_bytes(refusal), 0s);
  update(10s);
  EXPECT_EQ(session_->explanation(), "the server is shutting down");
}

TEST_F(Joining, ALaterServersFieldsMessagesAndReasonsAreTolerated) {
  PuppetServer server;
  Packet accept = packet_of(to_bytes(server.accept(hello())));
  accept.resize(sizeof(protocol::Hello), 0xEE);
  session_->receive(accept, 0s);

  constexpr flatbuffers::voffset_t kLaterField = 80;
  protocol::Builder builder;
  Packet stream;
  const auto say = [&](wire::MessageBody kind, flatbuffers::Offset<void> body) {
    wire::MessageBuilder message(builder);
    message.add_body_type(kind);
    message.add_body(body);
    builder.AddElement<std::uint32_t>(kLaterField, 7, 0);
    const Bytes bytes = builder.finish(message.Finish());
    stream.push_back(bytes.size() & 0xFF);
    stream.push_back(bytes.size() >> 8);
    stream.insert(stream.end(), bytes.begin(), bytes.end());
    builder.Clear();
  };
  say(wire::MessageBody::Welcome,
      wire::CreateWelcome(builder, builder.text("later"), 0, sim::kRulesVersion + 1).Union());
  say(static_cast<wire::MessageBody>(200), wire::CreateStatus(builder, 3).Union());
  say(wire::MessageBody::Stage, wire::CreateStage(builder, wire::CreateLevel(builder)).Union());
  say(wire::MessageBody::Status, wire::CreateStatus(builder).Union());
  const std::size_t half = stream.size() / 2;  // The whole is too long for one segment.
  const std::array halves{
      wire::CreateSegment(builder, 0, builder.numbers(Bytes(stream).first(half))),
      wire::CreateSegment(builder, 1, builder.numbers(Bytes(stream).subspan(half)))};
  const auto segments = builder.CreateVector(halves.data(), halves.size());
  wire::SnapshotBuilder snapshot(builder);
  snapshot.add_segments(segments);
  builder.AddElement<std::uint32_t>(kLaterField, 7, 0);
  session_->receive(server.seal(builder.finish(snapshot.Finish())), 0s);
  ASSERT_TRUE(playing()) << session_->explanation();
  EXPECT_EQ(session_->replica().room(), "later");

  const Bytes goodbye = protocol::write_goodbye(builder, static_cast<wire::Reason>(200), "banned");
  session_->receive(server.seal(goodbye), 0s);
  update(0s);
  EXPECT_EQ(session_->explanation(), "the server ended the connection: banned");
}

}  // namespace
}  // namespace kirkwood::tests
