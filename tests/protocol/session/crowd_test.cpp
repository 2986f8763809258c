#include <gtest/gtest.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

// The front page makes a room as a spectator and leaves, so each room is opened twice.
TEST(Crowd, ThirtyAtOneAddressMakeRoomsAsTheFrontPageDoesAndPlayInPairs) {
  constexpr int kPairs = 15;
  Cluster cluster(settings_for(field_rules(10)));
  std::uint16_t port = 40000;
  const auto join = [&](int pair, std::size_t seats, protocol::Intent intent) -> Client& {
    protocol::SessionOptions options = players(seats, "pair " + std::to_string(pair));
    options.join.spec.options = sim::MatchOptions{.warm_up = true};
    options.join.intent = intent;
    Client& client = cluster.add_client(options);
    client.address = {protocol::ipv4({198, 18, 0, 1}), ++port};
    return client;
  };
  for (int pair = 0; pair < kPairs; ++pair) join(pair, 0, protocol::Intent::Make);
  ASSERT_TRUE(cluster.run_until_joined());
  for (Client& maker : cluster.clients()) cluster.leave(maker);
  ASSERT_TRUE(cluster.run_until([&] { return cluster.host().matches() == 0; }, 2s));

  std::array<const Client*, std::size_t{2} * kPairs> pupils{};
  for (int i = 0; i < 2 * kPairs; ++i) pupils[i] = &join(i / 2, 1, protocol::Intent::EnterOrMake);
  cluster.run_for(2s);
  for (const Client* pupil : pupils) EXPECT_TRUE(pupil->playing()) << pupil->session->explanation();
}

}  // namespace
}  // namespace kirkwood::tests
