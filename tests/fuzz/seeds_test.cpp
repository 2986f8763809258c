#include <gtest/gtest.h>

#include "tests/fuzz/replay_target.hpp"
#include "tests/fuzz/script.hpp"
#include "tests/fuzz/web_target.hpp"

namespace kirkwood::tests {
namespace {

// Each end's first seed is a handshake alone.

TEST(FuzzSeeds, JoinAndTickARoom) {
  const std::vector<Packet> seeds = record_seeds().for_server;
  EXPECT_FALSE(play_to_server(seeds[0]).joined);
  for (std::size_t i = 1; i < seeds.size(); ++i) {
    const Reach reach = play_to_server(seeds[i]);
    EXPECT_TRUE(reach.joined) << "seed " << i;
    EXPECT_GT(reach.ticks, 4U) << "seed " << i;
  }
}

TEST(FuzzSeeds, GetAClientPlayingAndItsAutopilotFlying) {
  const std::vector<Packet> seeds = record_seeds().for_client;
  EXPECT_FALSE(play_to_client(seeds[0]).joined);
  for (std::size_t i = 1; i < seeds.size(); ++i) {
    const Reach reach = play_to_client(seeds[i]);
    EXPECT_TRUE(reach.joined) << "seed " << i;
    const bool spectator = i + 2 >= seeds.size();
    EXPECT_EQ(reach.ticks == 0, spectator) << "seed " << i;
  }
}

TEST(FuzzSeeds, VerifyAsReplaysOrLoadAsStatesAndAreStepped) {
  const std::vector<Packet> seeds = record_replay_seeds();
  ASSERT_FALSE(seeds.empty());
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    const ReplayReach reach = play_to_replay(seeds[i]);
    EXPECT_EQ(reach.status, replays::VerifyStatus::Ok) << "seed " << i;
    EXPECT_GE(reach.steps, 8U) << "seed " << i;
  }
}

TEST(FuzzSeeds, GetPastThePasswordToEachWebRoute) {
  std::vector<int> statuses;
  for (const std::string& seed : web_seeds()) statuses.push_back(play_to_web(seed));
  EXPECT_EQ(statuses, (std::vector{200, 200, 200, 200, 200, 200, 200, 200, 200, 404, 303}));
}

}  // namespace
}  // namespace kirkwood::tests
