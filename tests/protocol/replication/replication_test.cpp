#include <gtest/gtest.h>

#include "protocol/view/observe.hpp"
#include "tests/server/cluster/agreement.hpp"
#include "tests/server/cluster/hostile.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

testing::AssertionResult converges(Cluster& cluster, const Client& client, protocol::Time limit) {
  const std::string fault = await_agreement(cluster, std::array{&client}, limit);
  return fault.empty() ? testing::AssertionSuccess() : testing::AssertionFailure() << fault;
}

class HostileNetwork : public testing::TestWithParam<int> {};

TEST_P(HostileNetwork, EveryViewConvergesAndTheReplayVerifies) {
  EXPECT_EQ(survive_hostile_network(GetParam()), "") << "seed " << GetParam();
}

INSTANTIATE_TEST_SUITE_P(Seeds, HostileNetwork, testing::Range(1, 49),
                         testing::PrintToStringParamName());
// In these a client still spaces out its reports after the link has healed.
INSTANTIATE_TEST_SUITE_P(SpacedReports, HostileNetwork, testing::Values(377, 392),
                         testing::PrintToStringParamName());
// Here a round begins while a client's budget is still a quarter of the whole.
INSTANTIATE_TEST_SUITE_P(ShortBudget, HostileNetwork, testing::Values(1579),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(OverBudget, HostileNetwork, testing::Values(475, 900),
                         testing::PrintToStringParamName());

TEST(Replication, ClientsJoinAndStayOnADreadfulLink) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Cluster cluster(settings_for(field_rules(1000)), seed);
    for (int i = 0; i < 4; ++i) {
      cluster.add_client(players(),
                         {.latency = 1s, .jitter = 100ms, .loss = 0.25, .duplication = 0.25});
    }
    ASSERT_TRUE(cluster.run_until_joined(60s)) << "seed " << seed;
    cluster.run_for(120s);
    for (const Client& client : cluster.clients()) {
      EXPECT_TRUE(client.playing()) << "seed " << seed;
      EXPECT_EQ(client.session->stats().reconnections, 0U) << "seed " << seed;
      EXPECT_GT(client.view().asteroids.size(), 900U) << "seed " << seed;
      EXPECT_GT(cluster.world().ships.score[client.seat()], 0U) << "seed " << seed;
    }
  }
}

TEST(Replication, JoiningAHugeWorldStreamsTheNearestFirstWithinTheBudget) {
  Cluster cluster(settings_for(field_rules(100'000)));
  Client& client = cluster.add_client();
  hold(client, {});
  ASSERT_TRUE(cluster.run_until([&] { return client.view().asteroids.size() > 200; }, 2s));
  const sim::World& world = cluster.world();
  const auto within = [&](sim::Slot slot, float reach_m) {
    return world.space().within(world.ships.position[client.seat()], world.asteroids.position[slot],
                                reach_m);
  };
  // A sphere of 100 m holds about 440, and one of 60 m about 95.
  std::size_t nearest_missing = 0;
  for (const sim::Slot slot : world.asteroids.live()) nearest_missing += within(slot, 60) ? 1 : 0;
  for (const protocol::AsteroidView& asteroid : client.view().asteroids) {
    EXPECT_TRUE(within(asteroid.id.slot, 100));
    nearest_missing -= within(asteroid.id.slot, 60) ? 1 : 0;
  }
  EXPECT_EQ(nearest_missing, 0U);

  const Client::Traffic before = client.down;
  cluster.run_for(2s);
  const std::uint64_t bytes = client.down.bytes_with_headers() - before.bytes_with_headers();
  EXPECT_NEAR(bytes, 2 * protocol::kSeatBytesPerSecond, 3 * 1248);
  EXPECT_TRUE(converges(cluster, client, 5s));
  EXPECT_LT(client.view().asteroids.size(), 7000U);
}

TEST(Replication, InsideADenseClusterTheNearestAreSent) {
  sim::Level level{
      .name = "Gravel",
      .groups = {{.count = 100'000, .rank = 0, .speed_mps = 0, .extent = sim::Vec3(0.4F)}}};
  level.tuning.world_size_m = sim::Vec3(700);
  Cluster cluster(settings_for(rules_of(level)));
  Client& client = cluster.add_client();
  hold(client, {});
  ASSERT_TRUE(cluster.run_until_joined());
  const_cast<sim::World&>(cluster.world())
      .ships.position.set(client.seat(), sim::Position(1U << 31));
  EXPECT_TRUE(converges(cluster, client, 15s));
  EXPECT_GT(client.view().asteroids.size(), 4000U);
}

TEST(Replication, OneConnectionCarriesFourSeatsViews) {
  Cluster cluster(settings_for(field_rules(50'000)));
  const Client& client = cluster.add_client(players(4));
  ASSERT_TRUE(cluster.run_until_joined());
  EXPECT_TRUE(converges(cluster, client, 40s));
  EXPECT_GT(client.view().asteroids.size(), 8000U);
}

TEST(Replication, TuningScoresPhaseAndARosterOf128ArriveThroughHeavyLoss) {
  sim::Level level = sim::field_level(2000);
  level.name = "Ceinture d'astéroïdes";
  level.tuning.gun_speed_mps = 123.5F;
  server::ServerSettings settings = settings_for(rules_of(level, sim::Mode::Versus, 1, 128));
  settings.max_clients_per_address = 0;
  Cluster cluster(settings);
  for (int i = 0; i < 32; ++i) {
    protocol::SessionOptions options = players(4);
    for (std::string& name : options.join.names)
      name = std::string(29, 'n') + std::to_string(i + 100);
    cluster.add_client(options);
  }
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.run_for(6s);
  for (Client& client : cluster.clients()) hold(client, {});
  const Client& late =
      cluster.add_client(players(0), {.latency = 75ms, .jitter = 20ms, .loss = 0.4});
  const sim::World& world = cluster.world();
  const auto has_roster = [&] {
    for (sim::Slot seat = 0; seat < 128; ++seat) {
      if (late.replica().roster()[seat] != protocol::player_at(world, seat)) return false;
    }
    return true;
  };
  EXPECT_TRUE(cluster.run_until(has_roster, 15s));
  EXPECT_EQ(world.ships.count(), 128U);
  EXPECT_EQ(late.view().tuning, level.tuning);
  EXPECT_EQ(late.replica().level().name, level.name);
  EXPECT_EQ(late.view().match.phase, sim::Phase::Playing);
}

TEST(Replication, NothingIsSentAgainUntilAcknowledgementsShowItLost) {
  const auto bytes_in_ten_seconds = [](protocol::Time latency) {
    Cluster cluster(settings_for(field_rules(1000)));
    Client& client = cluster.add_client(players(), {.latency = latency});
    hold(client, {});
    EXPECT_TRUE(cluster.run_until([&] { return client.down.datagrams >= 330; }, 30s));
    EXPECT_EQ(client.view().asteroids.size(), 1000U);
    return static_cast<double>(client.down.bytes);
  };
  EXPECT_LT(bytes_in_ten_seconds(400ms), 1.05 * bytes_in_ten_seconds(0ms));
}

TEST(Replication, TicksSurviveWrappingOnTheWire) {
  Cluster cluster(settings_for(field_rules(300)));
  Client& first = cluster.add_client(players(0));
  ASSERT_TRUE(cluster.run_until_joined());
  first.stalled = true;
  const_cast<sim::World&>(cluster.world()).match.tick() = (sim::Tick{1} << 32) - 120;
  const Client& client = cluster.add_client();
  cluster.run_for(1s);
  const std::uint64_t late_before = client.session->stats().late_inputs;
  cluster.run_for(5s);
  ASSERT_GT(cluster.world().tick(), sim::Tick{1} << 32);
  EXPECT_TRUE(converges(cluster, client, 1s));
  EXPECT_EQ(client.session->stats().late_inputs, late_before);
  EXPECT_GT(cluster.world().ships.score[client.seat()], 0U);
}

TEST(Stream, DeliversEveryMessageInOrderThroughLossAndPastItsCountersWrap) {
  protocol::StreamWriter writer;
  protocol::StreamReader reader;
  std::uint64_t state = 1;
  sim::Random random(state);
  const auto message = [](std::size_t n) {
    return std::vector<std::uint8_t>(n * 37 % 900, n % 251);
  };
  std::size_t written = 0;
  std::size_t read = 0;
  const auto check = [&](protocol::Bytes bytes) {
    ASSERT_TRUE(std::ranges::equal(bytes, message(read++)));
  };
  while (writer.delivered() < 70'000) {
    while (writer.write(message(written))) ++written;
    while (const auto segment = writer.take(protocol::kSegmentBytes)) {
      const bool arrives = random.below(4) > 0;
      ASSERT_TRUE(!arrives || reader.receive(segment->number, segment->bytes, check));
      writer.settle(segment->number, arrives && random.below(8) > 0);  // Acks get lost too.
    }
  }
  EXPECT_GT(read, 50'000U);
}

}  // namespace
}  // namespace kirkwood::tests
