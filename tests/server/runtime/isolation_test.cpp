// What one client, or someone who copies its datagrams, can do to another.

#include <gtest/gtest.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/server/puppets.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using protocol::Address;
using protocol::Bytes;

const Address kIntruder{protocol::ipv4({192, 0, 2, 66}), 40000};
constexpr protocol::Time kTick = protocol::duration_of_ticks(1);

/// A player at rest on a 40 ms round trip, and an intruder with keys of its own.
struct Scene {
  Scene() {
    hold(player, {});
    cluster.tap = [this](bool to_server, const Address& client, Bytes datagram) {
      if (to_server) std::copy(datagram.begin(), datagram.end(), last_report.begin());
      if (to_server) last_report_size = datagram.size();
      if (client != kIntruder) return;
      bytes_to_intruder += datagram.size();
      if (!intruder.connected()) intruder.hear(datagram);
    };
    cluster.run_for(3s);
  }

  void admit_intruder(const protocol::Key& token = {1}) {
    for (int i = 0; i < 2; ++i) cluster.inject(protocol::to_bytes(intruder.hello), kIntruder);
    cluster.inject(intruder.seal_join({.names = {"Pilot"}, .token = token}), kIntruder);
    cluster.run_for(100ms);
  }

  Bytes copied_report() const { return {last_report.data(), last_report_size}; }

  /// Snapshots that reach the player in the next second.
  std::uint64_t snapshot_rate() {
    const std::uint64_t before = player.session->stats().snapshots;
    cluster.run_for(1s);
    return player.session->stats().snapshots - before;
  }

  Cluster cluster{settings_for(field_rules(0))};
  Client& player = cluster.add_client(players(), {.latency = 20ms});
  PuppetClient intruder;
  protocol::DatagramBuffer last_report{};
  std::size_t last_report_size = 0;
  std::size_t bytes_to_intruder = 0;
};

TEST(Isolation, AClientSteersAndGivesUpOnlyItsOwnSeats) {
  Scene scene;
  scene.admit_intruder();
  const sim::World& world = scene.cluster.world();
  protocol::Report report{.acks = {0, 1}, .watch = scene.player.seat()};
  report.input_count = report.inputs.size();
  report.inputs.fill({.thrust = {0, 0, -127}});
  for (int tick = 0; tick < 30; ++tick) {
    report.tick = world.tick() + 20;
    scene.cluster.inject(scene.intruder.seal_report(report), kIntruder);
    scene.cluster.run_for(kTick);
  }
  ASSERT_EQ(world.ships.count(), 2U);
  for (const sim::Slot seat : world.ships.live()) {
    EXPECT_EQ(sim::length(world.ships.velocity[seat]) > 0, seat != scene.player.seat());
  }
  scene.cluster.inject(scene.intruder.seal_report({.leave = true}), kIntruder);
  scene.cluster.run_for(100ms);
  EXPECT_EQ(world.ships.count(), 1U);
  EXPECT_TRUE(world.ships.is_flying(scene.player.seat()));
}

TEST(Isolation, NeitherTheNameNorTheAddressNorTheLoggedHashClaimsAHeldSeat) {
  Cluster cluster(settings_for(field_rules(0, 1, 1)));
  protocol::SessionOptions options = players();
  options.join.token = {9};
  Client& owner = cluster.add_client(options);
  ASSERT_TRUE(cluster.run_until_joined());
  owner.stalled = true;
  cluster.run_for(10s);

  protocol::SessionOptions forged = players();
  std::ranges::copy(protocol::token_hash(options.join.token, 0).bytes, forged.join.token.begin());
  Client& thief = cluster.add_client(forged);
  thief.address = owner.address;
  cluster.run_for(1s);
  EXPECT_EQ(thief.session->explanation(), "the server is full: the room has too few free seats");
  const Client& returned = cluster.add_client(options);
  cluster.run_for(1s);
  EXPECT_TRUE(returned.playing());
}

TEST(Moving, AConnectionFollowsANewPortAndANewAddress) {
  Scene scene;
  for (const Address& next :
       {Address{scene.player.address.ip, 50000}, Address{{0x20, 0x01, 0x0d, 0xb8}, 1234}}) {
    scene.player.address = next;
    EXPECT_GE(scene.snapshot_rate(), 26U);
  }
  EXPECT_EQ(scene.cluster.counters().key_exchanges, 1U);
}

TEST(Moving, CopiesThatWinTheRaceFromAFalseAddressDivertNothing) {
  Scene scene;
  const std::uint64_t snapshots = scene.player.session->stats().snapshots;
  std::size_t bytes_copied = 0;
  for (int tick = 0; tick < 60; ++tick) {
    scene.cluster.inject(scene.copied_report(), kIntruder);
    bytes_copied += scene.last_report_size;
    scene.cluster.run_for(kTick);
  }
  EXPECT_NEAR(scene.player.session->stats().snapshots - snapshots, 30, 1);
  EXPECT_GT(scene.bytes_to_intruder, 0U) << "the copies must come first, and be challenged";
  EXPECT_LE(scene.bytes_to_intruder, 60 * sizeof(protocol::Challenge));
  EXPECT_LE(scene.bytes_to_intruder, bytes_copied);
}

TEST(Moving, AClientCannotAimItsSnapshotsAtSomeoneElse) {
  Scene scene;
  scene.admit_intruder();
  const Address victim{protocol::ipv4({192, 0, 2, 99}), 53};
  std::vector<std::size_t> sizes_to_victim;
  scene.cluster.tap = [&](bool, const Address& to, Bytes datagram) {
    if (to == victim) sizes_to_victim.push_back(datagram.size());
  };
  scene.cluster.inject(scene.intruder.seal_report({.cookie = scene.intruder.hello.cookie}), victim);
  scene.cluster.run_for(1s);
  EXPECT_EQ(sizes_to_victim, std::vector{sizeof(protocol::Challenge)});
  EXPECT_EQ(scene.cluster.counters().malformed_datagrams, 0U);
}

/// The player's snapshots, gaps and late inputs after `act` has run in each of 240 ticks.
std::array<std::uint64_t, 3> service_during(const std::function<void(Scene&)>& act) {
  Scene scene;
  scene.admit_intruder();
  const protocol::SessionStats before = scene.player.session->stats();
  scene.cluster.reset_server_allocations();
  for (int tick = 0; tick < 240; ++tick) {
    act(scene);
    scene.cluster.run_for(kTick);
  }
  EXPECT_EQ(scene.cluster.server_allocations(), 0U);
  EXPECT_EQ(scene.cluster.host().connections(), 2U);
  EXPECT_LE(scene.bytes_to_intruder, 5 * protocol::kSeatBytesPerSecond);
  const protocol::SessionStats& after = scene.player.session->stats();
  return {after.snapshots - before.snapshots, after.gaps - before.gaps,
          after.late_inputs - before.late_inputs};
}

const std::array<std::uint64_t, 3> kFlawless = {120, 0, 0};

TEST(Isolation, AClientThatStallsCostsTheOthersNothing) {
  EXPECT_EQ(service_during([](Scene&) {}), kFlawless);
}

TEST(Isolation, AClientThatFloodsCostsTheOthersNothing) {
  const auto flood = [](Scene& scene) {
    for (std::uint32_t i = 0; i < 100; ++i) {
      scene.cluster.inject(scene.intruder.seal_report({.acks = {i, ~i}, .tick = i}), kIntruder);
      scene.cluster.inject(protocol::to_bytes(protocol::Hello{}), {kIntruder.ip, 1});
    }
  };
  EXPECT_EQ(service_during(flood), kFlawless);
}

TEST(Isolation, ReplaysAndForgeriesInAPlayersNameCostItNothing) {
  const auto replay = [](Scene& scene) {
    Packet forged = packet_of(scene.copied_report());
    for (int i = 0; i < 100; ++i) {
      scene.cluster.inject(scene.copied_report(), scene.player.address);
      ++forged[offsetof(protocol::SealedHeader, counter)];
      scene.cluster.inject(forged, scene.player.address);
    }
  };
  EXPECT_EQ(service_during(replay), kFlawless);
}

}  // namespace
}  // namespace kirkwood::tests
