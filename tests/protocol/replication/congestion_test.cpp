// One player's link in a full versus room, which sends each about 230 kbit/s.

#include <gtest/gtest.h>

#include "tests/protocol/replication/slow_link.hpp"
#include "tests/server/cluster/agreement.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr double kLongestQueueMs = 250;
/// Well above any of the slow links, and a little below what the room takes.
constexpr double kFullKbps = 190;

void expect_a_short_queue_within_10_s(MeasuredRoom& room, double kbps) {
  room.run_for(10s);
  const LinkFigures figures = room.run_for(30s);
  EXPECT_LT(figures.down_queue_ms, kLongestQueueMs);
  EXPECT_LT(figures.up_queue_ms, kLongestQueueMs);
  EXPECT_GT(figures.down_kbps, 0.75 * kbps);
  EXPECT_GT(figures.snapshots_per_s, 7);
  EXPECT_LT(figures.late_inputs_per_s, 0.2);
  EXPECT_EQ(room.client.session->stats().reconnections, 0U);
}

class SlowLink : public testing::TestWithParam<int> {
 protected:
  const double kbps_ = GetParam();
};

TEST_P(SlowLink, ThatAppearsInPlayIsFollowedDownAndUpAgain) {
  MeasuredRoom room({.latency = 20ms});
  room.run_for(5s);
  room.client.link.down_kbps = kbps_;
  expect_a_short_queue_within_10_s(room, kbps_);
  EXPECT_TRUE(room.client.session->catching_up());
  room.client.link.down_kbps = 0;
  EXPECT_LT(room.run_until_nothing_waits(20s), 10s);
  EXPECT_FALSE(room.client.session->catching_up());
  EXPECT_GT(room.run_for(5s).down_kbps, kFullKbps);
}

TEST_P(SlowLink, IsFoundByAClientThatJoinsOverItWithLossAndDelay) {
  MeasuredRoom room({.latency = 75ms, .jitter = 5ms, .loss = 0.05, .down_kbps = kbps_});
  expect_a_short_queue_within_10_s(room, kbps_);
}

TEST_P(SlowLink, InBothDirectionsKeepsBothQueuesShortAndRecovers) {
  MeasuredRoom room({.latency = 40ms, .jitter = 10ms, .down_kbps = kbps_, .up_kbps = kbps_});
  expect_a_short_queue_within_10_s(room, kbps_);
  room.client.link = {.latency = 40ms};
  EXPECT_LT(room.run_until_nothing_waits(20s), 10s);
}

TEST_P(SlowLink, IsSharedByFourSeats) {
  MeasuredRoom room({.latency = 20ms, .down_kbps = kbps_}, 1, 1000, 4);
  expect_a_short_queue_within_10_s(room, kbps_);
}

TEST_P(SlowLink, IsStillFollowedAfterTheRouteGetsLonger) {
  MeasuredRoom room({.latency = 20ms, .down_kbps = kbps_});
  room.run_for(15s);
  room.client.link.latency = 100ms;
  expect_a_short_queue_within_10_s(room, kbps_);
}

TEST_P(SlowLink, StillKeepsWhatIsNearUpToDate) {
  MeasuredRoom room({.down_kbps = kbps_});
  room.run_for(10s);
  const std::array<const Client*, 1> clients{&room.client};
  EXPECT_LE(longest_near_staleness(room.cluster, clients, 20s), 1s);
}

INSTANTIATE_TEST_SUITE_P(Kbps, SlowLink, testing::Values(128, 64),
                         testing::PrintToStringParamName());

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

TEST(SlowLinks, CostARunningRoomNoAllocation) {
  MeasuredRoom room({.latency = 20ms, .down_kbps = 64});
  room.run_for(3s);
  room.cluster.reset_server_allocations();
  room.run_for(10s);
  EXPECT_EQ(room.cluster.server_allocations(), 0U);
}

}  // namespace
}  // namespace kirkwood::tests
