// A conversation between a release's client and server, played to each of today's ends.
//
// The client's ephemeral secret is 32 bytes of 1, and the password is "open sesame". Two players
// join the room "den" of `field` with 100 asteroids and seed 7, and the first thrusts ahead.

#include "protocol/session/replica.hpp"
#include "tests/compatibility/samples.hpp"
#include "tests/server/host/puppets.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

/// Each line is one datagram in hexadecimal.
std::vector<Packet> datagrams_in(const std::string& name) {
  std::istringstream lines(read_file(sample("wire/" + name)));
  std::vector<Packet> datagrams;
  for (std::string line; lines >> line;) {
    Packet& bytes = datagrams.emplace_back();
    for (std::size_t i = 0; i < line.size(); i += 2)
      bytes.push_back(std::stoi(line.substr(i, 2), nullptr, 16));
  }
  return datagrams;
}

template <class T>
T must(std::optional<T> value) {
  if (!value) throw std::runtime_error("a released datagram was refused");
  return *value;
}

struct ReleasedWire : testing::Test {
  ReleasedWire() {
    protocol::Key secret;
    secret.fill(1);
    const auto accept = must(protocol::read_layout<protocol::Accept>(from_server.at(1)));
    keys = must(protocol::noise_finish(hello.opening(), protocol::KeyPair::from_secret(secret),
                                       accept.noise));
  }

  static std::vector<Packet> open_all(const std::vector<Packet>& datagrams,
                                      const protocol::Key& key) {
    protocol::Opener opener(key);
    protocol::DatagramBuffer buffer;
    std::vector<Packet> opened;
    for (const Packet& sealed : std::span(datagrams).subspan(2)) {
      opened.push_back(packet_of(must(opener.open(sealed, buffer)).plain));
    }
    return opened;
  }

  // The first two of each are the handshake.
  std::vector<Packet> from_client = datagrams_in("client.hex");
  std::vector<Packet> from_server = datagrams_in("server.hex");
  protocol::Hello hello = must(protocol::read_layout<protocol::Hello>(from_client.at(1)));
  protocol::NoiseOutcome keys;
};

TEST_F(ReleasedWire, TodaysClientUnderstandsItsServer) {
  EXPECT_EQ(must(protocol::read_layout<protocol::Challenge>(from_server[0])).cookie, hello.cookie);
  protocol::Replica replica;
  for (const Packet& plain : open_all(from_server, keys.server_to_client)) {
    const auto* snapshot = protocol::verified_root<wire::Snapshot>(plain);
    ASSERT_TRUE(snapshot != nullptr && replica.apply(*snapshot, /*version=*/1, false));
  }
  EXPECT_EQ(replica.room(), "den");
  EXPECT_EQ(replica.roster()[1].name.view(), "Zoë");
  EXPECT_EQ(replica.view().ships.size(), 2U);

  // The same match, simulated here, says where the asteroids must be.
  sim::Rules rules = field_rules(100, 7);
  rules.version = 1;
  sim::Simulation simulation(rules);
  simulation.start();
  while (simulation.world().tick() < static_cast<std::uint32_t>(replica.snapshot_tick()))
    simulation.step();
  ASSERT_EQ(replica.view().asteroids.size(), 100U);
  for (const protocol::AsteroidView& asteroid : replica.view().asteroids) {
    EXPECT_EQ(asteroid.position_at(replica.snapshot_tick()),
              simulation.world().asteroids.position[asteroid.id.slot]);
  }
}

TEST_F(ReleasedWire, TodaysServerUnderstandsItsClient) {
  const std::vector<Packet> reports = open_all(from_client, keys.client_to_server);
  const auto* first = protocol::verified_root<wire::Report>(reports.at(0));
  ASSERT_TRUE(first != nullptr && first->join() != nullptr);
  EXPECT_EQ(protocol::read_join(*first->join())->password_proof,
            protocol::password_proof("open sesame", keys.handshake_hash));

  // Keys are new on every connection, so the released words are sealed again.
  BareServer server({.rules = field_rules(100, 7), .fixed_seed = true});
  const protocol::Address address{protocol::ipv4({192, 0, 2, 1}), 5000};
  PuppetClient puppet;
  const protocol::Key ephemeral = puppet.hello.ephemeral;
  puppet.hello = must(protocol::read_layout<protocol::Hello>(from_client[0]));
  puppet.hello.ephemeral = ephemeral;
  puppet = server.connect(address, puppet);
  ASSERT_EQ(puppet.version, 1);
  for (const Packet& report : reports) {
    server.receive(puppet.seal(report), address);
    server.run_ticks(1);
  }
  ASSERT_NE(server.host.room("den"), nullptr);
  const sim::Ships& ships = server.host.room("den")->world().ships;
  EXPECT_EQ(ships.player_name[1].view(), "Zoë");
  EXPECT_GT(sim::length(ships.velocity[0]), 5);
  EXPECT_EQ(sim::length(ships.velocity[1]), 0);
}

}  // namespace
}  // namespace kirkwood::tests
