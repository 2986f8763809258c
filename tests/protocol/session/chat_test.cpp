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

}  // namespace
}  // namespace kirkwood::tests
