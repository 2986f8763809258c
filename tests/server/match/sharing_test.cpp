// Many rooms on one tick thread and one disk thread.

#include <gtest/gtest.h>

#include "replays/summary.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kRooms = 64;

struct ManyRooms : testing::Test {
  ManyRooms() {
    for (std::size_t i = 0; i < kRooms; ++i) cluster.add_client(players(1, std::to_string(i)));
    EXPECT_TRUE(cluster.run_until_joined());
  }

  server::ServerSettings settings() const {
    server::ServerSettings made = settings_for(field_rules(10));
    made.max_rooms = kRooms;
    made.record_folder = folder.path();
    return made;
  }

  TempFolder folder;
  Cluster cluster{settings()};
};

TEST_F(ManyRooms, ThatOpenTogetherTickAtDifferentTimes) {
  const std::uint64_t start = cluster.counters().ticks;
  for (int ms = 0; ms < 1000; ++ms) {
    const std::uint64_t before = cluster.counters().ticks;
    cluster.run_for(1ms);
    ASSERT_LE(cluster.counters().ticks - before, kRooms / 16) << ms;
  }
  EXPECT_NEAR(cluster.counters().ticks - start, 60 * kRooms, 4);
}

TEST_F(ManyRooms, AllKeepTheirRecordingsCurrent) {
  cluster.run_for(3500ms);
  std::size_t files = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
    const auto summary = replays::summarize_replay(file);
    ASSERT_TRUE(summary);
    EXPECT_GE(summary->index.last_tick, 180U);
    ++files;
  }
  EXPECT_EQ(files, kRooms);
}

}  // namespace
}  // namespace kirkwood::tests
