// A busy server runs its ticks in pairs, and asks for half as many reports.

#include <gtest/gtest.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

/// Of one client, over two seconds.
struct Pace {
  std::uint64_t reports = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t late_inputs = 0;
  std::uint64_t ticks = 0;
  std::uint64_t odd_ticks_seen = 0;  ///< Between the server's turns.
  double lead_ticks = 0;             ///< Of its view over its newest snapshot.
};

Pace pace_of(Cluster& cluster, const Client& client) {
  constexpr int kSamples = 400;
  const protocol::SessionStats before = client.session->stats();
  const std::uint64_t reports = client.up.datagrams;
  const sim::Tick first = cluster.world().tick();
  Pace pace;
  for (int sample = 0; sample < kSamples; ++sample) {
    cluster.run_for(5ms);
    pace.odd_ticks_seen += cluster.world().tick() % 2;
    pace.lead_ticks +=
        static_cast<double>(client.view().tick - client.replica().snapshot_tick()) / kSamples;
  }
  pace.reports = client.up.datagrams - reports;
  pace.snapshots = client.session->stats().snapshots - before.snapshots;
  pace.late_inputs = client.session->stats().late_inputs - before.late_inputs;
  pace.ticks = cluster.world().tick() - first;
  return pace;
}

TEST(Pairing, StartsWith120ClientsAndEndsBelow100) {
  server::ServerSettings settings = settings_for(field_rules(20));
  Cluster cluster(settings);
  const Client& watched = cluster.add_client();
  const auto expect_pairs = [&](bool is_paired) {
    ASSERT_TRUE(cluster.run_until([&] { return cluster.clients().back().playing(); }, 20s));
    cluster.run_for(1s);
    const Pace pace = pace_of(cluster, watched);
    EXPECT_NEAR(pace.reports, is_paired ? 60 : 120, 3);
    EXPECT_EQ(pace.odd_ticks_seen == 0, is_paired);
    EXPECT_NEAR(pace.ticks, 120, 1);
    EXPECT_NEAR(pace.snapshots, 60, 1);
    EXPECT_EQ(pace.late_inputs, 0U);
  };
  const auto grow_to = [&](std::size_t clients) {
    for (std::size_t i = cluster.clients().size(); i < clients; ++i) {
      protocol::SessionOptions options = players(1, "room " + std::to_string(i / 8));
      options.blind = true;
      hold(cluster.add_client(options), {});
      cluster.run_for(20ms);
    }
  };
  grow_to(119);
  expect_pairs(false);
  grow_to(120);
  expect_pairs(true);
  for (std::size_t i = 1; i <= 20; ++i) cluster.leave(cluster.clients()[i]);
  expect_pairs(true);
  cluster.leave(cluster.clients()[21]);
  expect_pairs(false);
  EXPECT_EQ(cluster.counters().skipped_ticks, 0U);
}

TEST(Pairing, AddsNoDelayAndMakesNoInputLate) {
  for (const protocol::Time latency : {0ms, 3ms, 11ms, 19ms, 27ms, 75ms}) {
    const auto pace_if = [&](bool is_busy) {
      Cluster cluster(settings_for(field_rules(200)));
      const Client& client = cluster.add_client(players(), {.latency = latency});
      if (is_busy) cluster.server().pretend_to_be_busy();
      cluster.run_for(8s);
      return pace_of(cluster, client);
    };
    const Pace busy = pace_if(true);
    EXPECT_NEAR(busy.reports, 60, 2);
    EXPECT_EQ(busy.late_inputs, 0U);
    EXPECT_LE(busy.lead_ticks, pace_if(false).lead_ticks + 0.1) << latency.count();
  }
}

TEST(Pairing, AClientOnALossyLinkStillReportsEveryTick) {
  Cluster cluster(settings_for(field_rules(20)));
  const Client& client = cluster.add_client(players(), {.loss = 0.1});
  cluster.server().pretend_to_be_busy();
  cluster.run_for(8s);
  EXPECT_NEAR(pace_of(cluster, client).reports, 120, 3);
}

TEST(Pairing, EndsWhenARoomGrowsHeavyAndStaysOffNearTheLimit) {
  Cluster cluster(settings_for(field_rules(20)));
  const Client& client = cluster.add_client();
  cluster.server().pretend_to_be_busy();
  for (const auto& [tick_cost, reports] :
       {std::pair(700us, 60), {1000us, 120}, {700us, 120}, {300us, 60}}) {
    cluster.machine.tick_costs["main"] = tick_cost;
    cluster.run_for(3s);
    EXPECT_NEAR(pace_of(cluster, client).reports, reports, 2) << tick_cost.count();
  }
}

TEST(Pairing, IsNotForARoomThatSendsASnapshotEveryTick) {
  server::ServerSettings settings = settings_for(field_rules(20));
  settings.snapshot_rate_hz = 60;
  Cluster cluster(settings);
  const Client& client = cluster.add_client();
  cluster.server().pretend_to_be_busy();
  cluster.run_for(3s);
  const Pace pace = pace_of(cluster, client);
  EXPECT_NEAR(pace.reports, 120, 2);
  EXPECT_GT(pace.odd_ticks_seen, 0U);
}

}  // namespace
}  // namespace kirkwood::tests
