// One player's link in a full versus room, which sends each about 230 kbit/s in protocol 1, and 100
// in protocol 2.

#include <gtest/gtest.h>

#include "tests/protocol/replication/slow_link.hpp"
#include "tests/server/cluster/agreement.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr double kLongestQueueMs = 250;
/// Well above any of the slow links, and a little below what the room takes.
double full_kbps(protocol::ProtocolVersion version) {
  return version == 1 ? 190 : 85;
}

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

class SlowLink : public testing::TestWithParam<std::tuple<int, int>> {
 protected:
  const protocol::ProtocolVersion version_ = std::get<0>(GetParam());
  const double kbps_ = std::get<1>(GetParam());
};

class AnyProtocol : public testing::TestWithParam<int> {
 protected:
  const protocol::ProtocolVersion version_ = GetParam();
};
using FastLink = AnyProtocol;
using SlowUplink = AnyProtocol;
using SlowLinks = AnyProtocol;

TEST_P(SlowLink, ThatAppearsInPlayIsFollowedDownAndUpAgain) {
  MeasuredRoom room(version_, {.latency = 20ms});
  room.run_for(5s);
  room.client.link.down_kbps = kbps_;
  expect_a_short_queue_within_10_s(room, kbps_);
  EXPECT_TRUE(room.client.session->catching_up());
  room.client.link.down_kbps = 0;
  EXPECT_LT(room.run_until_nothing_waits(20s), 10s);
  EXPECT_FALSE(room.client.session->catching_up());
  EXPECT_GT(room.run_for(5s).down_kbps, full_kbps(version_));
}

TEST_P(SlowLink, IsFoundByAClientThatJoinsOverItWithLossAndDelay) {
  MeasuredRoom room(version_, {.latency = 75ms, .jitter = 5ms, .loss = 0.05, .down_kbps = kbps_});
  expect_a_short_queue_within_10_s(room, kbps_);
}

TEST_P(SlowLink, InBothDirectionsKeepsBothQueuesShortAndRecovers) {
  MeasuredRoom room(version_,
                    {.latency = 40ms, .jitter = 10ms, .down_kbps = kbps_, .up_kbps = kbps_});
  expect_a_short_queue_within_10_s(room, kbps_);
  room.client.link = {.latency = 40ms};
  EXPECT_LT(room.run_until_nothing_waits(20s), 10s);
}

TEST_P(SlowLink, IsSharedByFourSeats) {
  MeasuredRoom room(version_, {.latency = 20ms, .down_kbps = kbps_}, 1, 1000, 4);
  expect_a_short_queue_within_10_s(room, kbps_);
}

TEST_P(SlowLink, IsStillFollowedAfterTheRouteGetsLonger) {
  MeasuredRoom room(version_, {.latency = 20ms, .down_kbps = kbps_});
  room.run_for(15s);
  room.client.link.latency = 100ms;
  expect_a_short_queue_within_10_s(room, kbps_);
}

TEST_P(SlowLink, StillKeepsWhatIsNearUpToDate) {
  MeasuredRoom room(version_, {.down_kbps = kbps_});
  room.run_for(10s);
  const std::array<const Client*, 1> clients{&room.client};
  EXPECT_LE(longest_near_staleness(room.cluster, clients, 20s), 1s);
}

// In protocol 2, the room takes less than 128 kbit/s.
INSTANTIATE_TEST_SUITE_P(ProtocolAndKbps, SlowLink,
                         testing::Values(std::tuple(1, 128), std::tuple(1, 64), std::tuple(2, 64)),
                         [](const auto& test) {
                           return std::to_string(std::get<0>(test.param)) + "_" +
                                  std::to_string(std::get<1>(test.param));
                         });

TEST_P(FastLink, IsNotStarvedByLossOrJitter) {
  for (const LinkQuality& link :
       {LinkQuality{.latency = 50ms, .loss = 0.3}, LinkQuality{.latency = 100ms, .jitter = 60ms},
        LinkQuality{.latency = 300ms, .jitter = 100ms, .loss = 0.25}}) {
    MeasuredRoom room(version_, link);
    room.run_for(5s);
    EXPECT_GT(room.run_for(20s).down_kbps, full_kbps(version_)) << link.latency.count();
  }
}

TEST_P(FastLink, HasItsFullRateSoonAfterTheRouteGetsLonger) {
  MeasuredRoom room(version_, {.latency = 10ms});
  room.run_for(5s);
  room.client.link.latency = 200ms;
  room.run_for(4s);
  EXPECT_GT(room.run_for(5s).down_kbps, full_kbps(version_));
}

TEST_P(FastLink, KeepsItsRateWhenTheServerStalls) {
  MeasuredRoom room(version_, {.latency = 100ms});
  room.run_for(5s);
  room.cluster.server_stalled = true;
  room.run_for(500ms);
  room.cluster.server_stalled = false;
  room.run_for(1s);
  EXPECT_GT(room.run_for(2s).snapshots_per_s, 29);
}

TEST_P(SlowUplink, GetsFewerReportsWhichAreInTimeAndLeavesTheDownlinkItsRate) {
  MeasuredRoom room(version_, {.latency = 20ms, .up_kbps = 48});
  room.run_for(10s);
  const LinkFigures figures = room.run_for(30s);
  EXPECT_LT(figures.up_queue_ms, kLongestQueueMs);
  EXPECT_LT(figures.late_inputs_per_s, 1);
  EXPECT_GT(figures.down_kbps, 0.75 * full_kbps(version_));

  room.client.link.up_kbps = 0;
  room.run_for(90s);
  EXPECT_GT(room.run_for(1s).up_kbps, 60);
}

TEST_P(SlowLinks, CostARunningRoomNoAllocation) {
  MeasuredRoom room(version_, {.latency = 20ms, .down_kbps = 64});
  room.run_for(3s);
  room.cluster.reset_server_allocations();
  room.run_for(10s);
  EXPECT_EQ(room.cluster.server_allocations(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Protocol, FastLink, testing::Values(1, 2),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Protocol, SlowUplink, testing::Values(1, 2),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Protocol, SlowLinks, testing::Values(1, 2),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace kirkwood::tests
