#include <gtest/gtest.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

TEST(SessionChat, ALineKeepsItsSpeakersTeamWhenTheMatchIsChanged) {
  using Kind = protocol::Request::Kind;
  Cluster cluster(settings_for(field_rules(10)));
  protocol::SessionOptions options = players(1, "den");
  options.join.spec.mode = sim::Mode::Versus;
  options.join.spec.options = sim::MatchOptions{.teams = true, .warm_up = true};
  const Client& owner = cluster.add_client(options);
  ASSERT_TRUE(cluster.run_until_joined());
  const auto team = [&] { return owner.view().team_of(owner.seat()); };
  ASSERT_TRUE(cluster.run_until([&] { return team() != sim::Team::None; }, 5s));
  const sim::Team before = team();
  const protocol::ChatLog& chat = owner.session->chat();
  const std::uint64_t line = chat.end();
  owner.session->request({Kind::Say, protocol::ChatText("hello")});
  sim::MatchSpec without_teams = options.join.spec;
  without_teams.options = sim::MatchOptions{.warm_up = true};
  owner.session->request({.kind = Kind::SetUp, .spec = without_teams});
  ASSERT_TRUE(cluster.run_until([&] { return owner.playing() && team() == sim::Team::None; }, 10s));
  EXPECT_EQ(chat[line].text.view(), "hello");
  EXPECT_EQ(chat[line].team, before);
}

TEST(SessionChoices, ChosenTeamsStayWhenTheMatchIsChanged) {
  Cluster cluster(settings_for(field_rules(10)));
  protocol::SessionOptions options = players(1, "den");
  options.join.spec.mode = sim::Mode::Versus;
  options.join.spec.options = sim::MatchOptions{.teams = true, .warm_up = true};
  for (int i = 0; i < 4; ++i) {
    cluster.add_client(options);
    ASSERT_TRUE(cluster.run_until_joined());
  }
  const auto teams = [&] {
    std::vector<sim::Team> all;
    for (const Client& each : cluster.clients()) all.push_back(each.view().team_of(each.seat()));
    return all;
  };
  const std::vector chosen{sim::Team::Orange, sim::Team::Orange, sim::Team::Orange,
                           sim::Team::Blue};
  for (std::size_t i = 0; i < chosen.size(); ++i)
    cluster.clients()[i].session->choose({.teams = {chosen[i]}});
  ASSERT_TRUE(cluster.run_until([&] { return teams() == chosen; }, 5s));
  for (const Client& each : cluster.clients()) each.session->choose({});

  protocol::Session& owner = *cluster.clients()[0].session;
  options.join.spec.options->score_limit = 3;
  owner.request({.kind = protocol::Request::Kind::SetUp, .spec = options.join.spec});
  cluster.run_for(5s);
  ASSERT_EQ(owner.stats().remakes, 1U);
  EXPECT_EQ(teams(), chosen);
}

}  // namespace
}  // namespace kirkwood::tests
