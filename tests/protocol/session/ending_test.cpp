#include <gtest/gtest.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using protocol::EndCause;

EndCause cause_of_end(Cluster& cluster, const Client& client) {
  EXPECT_TRUE(cluster.run_until(
      [&] { return client.session->state() == protocol::SessionState::Ended; }, 70s));
  return client.session->ending().cause;
}

TEST(SessionEnding, TellsTheServersPasswordFromTheRooms) {
  server::ServerSettings settings = settings_for(field_rules(10));
  settings.password = "outer";
  Cluster cluster(settings);
  const auto join_with = [&](const char* password, const char* room_password) -> Client& {
    protocol::SessionOptions options = players(1, "den");
    options.password = password;
    options.join.room_password = room_password;
    return cluster.add_client(options);
  };
  join_with("outer", "inner");
  ASSERT_TRUE(cluster.run_until_joined());
  EXPECT_EQ(cause_of_end(cluster, join_with("", "inner")), EndCause::ServerPassword);
  EXPECT_EQ(cause_of_end(cluster, join_with("wrong", "inner")), EndCause::ServerPassword);
  EXPECT_EQ(cause_of_end(cluster, join_with("outer", "")), EndCause::RoomPassword);
  EXPECT_EQ(cause_of_end(cluster, join_with("outer", "wrong")), EndCause::RoomPassword);
}

TEST(SessionEnding, AWrongPasswordForASleepingRoomIsRefusedAndMakesNoRoom) {
  Cluster cluster(settings_for(field_rules(10)));
  protocol::SessionOptions options = players(1, "den");
  options.join.room_password = "sesame";
  Client& maker = cluster.add_client(options);
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.leave(maker);
  ASSERT_TRUE(cluster.run_until([&] { return cluster.host().matches() == 0; }, 10s));
  options.join.room_password = "sesamy";
  EXPECT_EQ(cause_of_end(cluster, cluster.add_client(options)), EndCause::RoomPassword);
  EXPECT_EQ(cluster.host().matches(), 0U);
}

TEST(SessionEnding, HasACauseForWhatTheClientFindsOutItself) {
  Cluster cluster(settings_for(field_rules(10)));
  Client& leaver = cluster.add_client();
  Client& dropout = cluster.add_client();
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.leave(leaver);
  EXPECT_EQ(cause_of_end(cluster, leaver), EndCause::Left);
  dropout.link.loss = 1;
  EXPECT_EQ(cause_of_end(cluster, dropout), EndCause::ConnectionLost);
  EXPECT_EQ(cause_of_end(cluster, cluster.add_client(players(), {.loss = 1})), EndCause::NoAnswer);
  EXPECT_EQ(cause_of_end(cluster, cluster.add_client(players(5))), EndCause::InvalidJoin);
  protocol::SessionOptions pinned = players();
  pinned.server_key = protocol::random_key();
  EXPECT_EQ(cause_of_end(cluster, cluster.add_client(pinned)), EndCause::WrongServerKey);
}

}  // namespace
}  // namespace kirkwood::tests
