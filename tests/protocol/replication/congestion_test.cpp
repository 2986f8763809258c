// One player's link in a full versus room, which sends each about 100 kbit/s.

#include <gtest/gtest.h>

#include "tests/protocol/replication/slow_link.hpp"
#include "tests/server/cluster/agreement.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr double kLongestQueueMs = 250;
constexpr double kSlowKbps = 64;
/// Well above the slow link, and a little below what the room takes.
constexpr double kFullKbps = 85;

void expect_a_short_queue_within_10_s(MeasuredRoom& room) {
  room.run_for(10s);
  const LinkFigures figures = room.run_for(30s);
  EXPECT_LT(figures.down_queue_ms, kLongestQueueMs);
  EXPECT_LT(figures.up_queue_ms, kLongestQueueMs);
  EXPECT_GT(figures.down_kbps, 0.75 * kSlowKbps);
  EXPECT_GT(figures.snapshots_per_s, 7);
  EXPECT_LT(figures.late_inputs_per_s, 0.2);
  EXPECT_EQ(room.client.session->stats().reconnections, 0U);
}

TEST(SlowLink, ThatAppearsInPlayIsFollowedDownAndUpAgain) {
  MeasuredRoom room({.latency = 20ms});
  room.run_for(5s);
  room.client.link.down_kbps = kSlowKbps;
  expect_a_short_queue_within_10_s(room);
  EXPECT_TRUE(room.cluster.run_until([&] { return room.client.session->catching_up(); }, 5s));
  room.client.link.down_kbps = 0;
  EXPECT_LT(room.run_until_nothing_waits(20s), 10s);
  EXPECT_FALSE(room.client.session->catching_up());
  EXPECT_GT(room.run_for(5s).down_kbps, kFullKbps);
}

TEST(SlowLink, IsFoundByAClientThatJoinsOverItWithLossAndDelay) {
  MeasuredRoom room({.latency = 75ms, .jitter = 5ms, .loss = 0.05, .down_kbps = kSlowKbps});
  expect_a_short_queue_within_10_s(room);
}

TEST(SlowLink, InBothDirectionsKeepsBothQueuesShortAndRecovers) {
  MeasuredRoom room(
      {.latency = 40ms, .jitter = 10ms, .down_kbps = kSlowKbps, .up_kbps = kSlowKbps});
  expect_a_short_queue_within_10_s(room);
  room.client.link = {.latency = 40ms};
  EXPECT_LT(room.run_until_nothing_waits(20s), 10s);
}

TEST(SlowLink, IsSharedByFourSeats) {
  MeasuredRoom room({.latency = 20ms, .down_kbps = kSlowKbps}, 1, 1000, 4);
  expect_a_short_queue_within_10_s(room);
}

TEST(SlowLink, IsStillFollowedAfterTheRouteGetsLonger) {
  MeasuredRoom room({.latency = 20ms, .down_kbps = kSlowKbps});
  room.run_for(15s);
  room.client.link.latency = 100ms;
  expect_a_short_queue_within_10_s(room);
}

TEST(SlowLink, StillKeepsWhatIsNearUpToDate) {
  MeasuredRoom room({.down_kbps = kSlowKbps});
  room.run_for(10s);
  const std::array<const Client*, 1> clients{&room.client};
  EXPECT_LE(watch_near_staleness(room.cluster, clients, 20s).longest, 1s);
}

TEST(FastLink, IsNotStarvedByLossOrJitter) {
  for (const LinkQuality& link :
       {LinkQuality{.latency = 50ms, .loss = 0.3}, LinkQuality{.latency = 100ms, .jitter = 60ms},
        LinkQuality{.latency = 300ms, .jitter = 100ms, .loss = 0.25}}) {
    MeasuredRoom room(link);
    room.run_for(5s);
    EXPECT_GT(room.run_for(20s).down_kbps, kFullKbps) << link.latency.count();
  }
}

TEST(FastLink, HasItsFullRateSoonAfterTheRouteGetsLonger) {
  MeasuredRoom room({.latency = 10ms});
  room.run_for(5s);
  room.client.link.latency = 200ms;
  room.run_for(4s);
  EXPECT_GT(room.run_for(5s).down_kbps, kFullKbps);
}

TEST(FastLink, KeepsItsRateWhenTheServerStalls) {
  MeasuredRoom room({.latency = 100ms});
  room.run_for(5s);
  room.cluster.server_stalled = true;
  room.run_for(500ms);
  room.cluster.server_stalled = false;
  room.run_for(1s);
  EXPECT_GT(room.run_for(2s).snapshots_per_s, 29);
}

TEST(SlowUplink, GetsFewerReportsWhichAreInTimeAndLeavesTheDownlinkItsRate) {
  MeasuredRoom room({.latency = 20ms, .up_kbps = 48});
  room.run_for(10s);
  const LinkFigures figures = room.run_for(30s);
  EXPECT_LT(figures.up_queue_ms, kLongestQueueMs);
  EXPECT_LT(figures.late_inputs_per_s, 1);
  EXPECT_GT(figures.down_kbps, 0.75 * kFullKbps);

  room.client.link.up_kbps = 0;
  room.run_for(90s);
  EXPECT_GT(room.run_for(1s).up_kbps, 60);
}

TEST(SlowLink, CostsARunningRoomNoAllocation) {
  MeasuredRoom room({.latency = 20ms, .down_kbps = kSlowKbps});
  room.run_for(3s);
  room.cluster.reset_server_allocations();
  room.run_for(10s);
  EXPECT_EQ(room.cluster.server_allocations(), 0U);
}

}  // namespace
}  // namespace kirkwood::tests
