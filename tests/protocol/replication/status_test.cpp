#include <gtest/gtest.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

sim::Tick ticks_left(const Client& client) {
  return client.view().match.phase_ends - client.replica().snapshot_tick();
}

TEST(Status, IsNotRepeatedToASpectatorOfAnEmptyRoomWhoseClockStillShows) {
  const auto bytes_in_a_second = [](Cluster& cluster, const Client& client) {
    cluster.run_for(2s);
    const std::uint64_t before = client.down.bytes;
    cluster.run_for(1s);
    return client.down.bytes - before;
  };
  Cluster endless(settings_for(rules_of({.name = "Empty"}, sim::Mode::Field)));
  Cluster timed(settings_for(rules_of({.name = "Empty"}, sim::Mode::Versus)));
  const Client& spectator = timed.add_client(players(0));
  EXPECT_EQ(bytes_in_a_second(timed, spectator),
            bytes_in_a_second(endless, endless.add_client(players(0))));
  EXPECT_EQ(ticks_left(spectator), timed.world().match.phase_ticks());

  timed.add_client();
  timed.run_for(1s);
  EXPECT_LT(ticks_left(spectator), 140U);
  EXPECT_NEAR(ticks_left(spectator), timed.world().match.phase_ticks(), 2);
}

}  // namespace
}  // namespace kirkwood::tests
