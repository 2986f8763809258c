// What objectives, missiles, teams and the warm-up need of the wire.
#include <gtest/gtest.h>

#include "replays/verifier.hpp"
#include "tests/server/cluster/agreement.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/server/cluster/hostile.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using sim::Mode;
using sim::Objective;
using sim::Phase;
using sim::Team;

class EachObjective : public testing::TestWithParam<Objective> {
 protected:
  sim::Rules rules_ = rules_of(objective_level(GetParam()), Mode::Campaign);
};

INSTANTIATE_TEST_SUITE_P(Of, EachObjective, testing::ValuesIn(kObjectives),
                         [](const auto& each) { return std::string(word_for(each.param)); });

TEST_P(EachObjective, SurvivesAHostileNetwork) {
  for (const std::uint64_t seed : {1, 2})
    EXPECT_EQ(survive_hostile_network(seed, GetParam()), "") << "seed " << seed;
}

TEST_P(EachObjective, IsPlayedToVictoryInARoomThatAllocatesNothing) {
  const TempFolder folder;
  server::ServerSettings settings = settings_for(rules_);
  settings.record_folder = folder.path();
  Cluster cluster(settings);
  cluster.add_client();
  const Client& client = cluster.add_client(players(2));
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.run_for(1s);
  cluster.reset_server_allocations();
  cluster.run_for(20s);
  EXPECT_EQ(cluster.server_allocations(), 0U);
  EXPECT_GT(cluster.world().match.round(), 2U);
  EXPECT_EQ(await_agreement(cluster, std::array{&client}, 10s), "");

  ASSERT_TRUE(cluster.run_until([&] { return client.view().match.phase == Phase::Victory; }, 120s));
  EXPECT_GE(client.view().match.done, client.view().match.goal);
  cluster.shut_down();
  EXPECT_EQ(replays::verify_replay(*std::filesystem::directory_iterator(folder.path())).status,
            replays::VerifyStatus::Ok);
}

TEST(Landmarks, AreSentFromBeyondTheViewRangeAndOwnMissilesAreCounted) {
  sim::Level level = objective_level(Objective::Hunt);
  level.tuning.world_size_m = sim::Vec3(3000);
  level.tuning.world_view_range_m = 50;
  Cluster cluster(settings_for(rules_of(level, Mode::Campaign)));
  Client& client = cluster.add_client(players(2));
  client.pilot = [](auto&&, sim::SeatId, std::size_t index) {
    return sim::Input{.buttons = index == 1 ? sim::Input::kMissile : std::uint8_t{0}};
  };
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.run_for(2s);
  EXPECT_EQ(client.view().actors.size(), 2U);
  EXPECT_EQ(client.view().ship(client.seat(0))->missiles, 3);
  EXPECT_EQ(client.view().ship(client.seat(1))->missiles, 0);
}

class Choosing : public testing::Test {
 protected:
  static server::ServerSettings settings(const TempFolder& folder) {
    sim::Rules rules = rules_of(objective_level(Objective::Burst), Mode::Versus);
    rules.levels[0].tuning.match_results_s = 3;
    rules.levels.resize(3, rules.levels[0]);
    rules.options = {.teams = true, .score_limit = 1'000'000, .warm_up = true};
    server::ServerSettings result = settings_for(rules);
    result.record_folder = folder.path();
    return result;
  }

  Client& join(protocol::SessionOptions options) {
    Client& client = cluster_.add_client(std::move(options), {.latency = 40ms, .loss = 0.2});
    EXPECT_TRUE(cluster_.run_until_joined());
    return client;
  }

  TempFolder folder_;
  Cluster cluster_{settings(folder_)};
};

TEST_F(Choosing, TheWarmUpWaitsForEverySeat) {
  Client& pair = join(players(2));
  Client& single = join(players());
  single.session->choose({.ready = {true}});
  pair.session->choose({.ready = {true, false}, .teams = {Team::Orange, Team::Orange}});
  cluster_.run_for(3s);
  EXPECT_EQ(pair.view().match.phase, Phase::WarmUp);
  EXPECT_EQ(single.view().match.goal, 1'000'000U);
  const protocol::Roster& roster = pair.replica().roster();
  EXPECT_EQ(std::tuple(roster[0].ready, roster[1].ready, roster[2].ready),
            std::tuple(true, false, true));
  EXPECT_EQ(std::tuple(roster[0].team, roster[1].team, roster[2].team),
            std::tuple(Team::Orange, Team::Orange, Team::Blue));
  pair.session->choose({.ready = {true, true}});
  EXPECT_TRUE(cluster_.run_until([&] { return pair.view().match.phase == Phase::Playing; }, 3s));
}

TEST_F(Choosing, TheResultsBringEachPlayersTally) {
  Client& owner = join(players());
  owner.session->choose({.start = true});
  ASSERT_TRUE(
      cluster_.run_until([&] { return owner.view().match.phase == Phase::RoundOver; }, 15s));
  cluster_.run_for(1s);
  EXPECT_GT(owner.replica().roster()[owner.seat()].tally.shots_fired, 0U);
}

}  // namespace
}  // namespace kirkwood::tests
