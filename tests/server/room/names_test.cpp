#include "server/names.hpp"

#include "tests/server/crowd.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

std::vector<std::string> room_names(Crowd& crowd) {
  std::vector<std::string> names;
  for (const server::RoomStatus& room : crowd.host().status().rooms) names.push_back(room.name);
  return names;
}

protocol::SessionOptions named(std::vector<std::string> names) {
  return {.join = {.names = std::move(names)}};
}

std::string name_of(const Client& client, std::size_t index = 0) {
  return std::string(client.replica().roster()[client.seat(index)].name.view());
}

TEST(RoomNames, ThatReadAlikeAreOneRoomSpeltAsItsMakerDid) {
  Crowd crowd(settings_for(field_rules(10)));
  for (const char* name : {"Friends ", "friends", " FRIENDS\u00A0", "\uFF46riends", "fri\u200Bends",
                           "caf\u00E9", "cafe\u0301", "CAF\u00C9", "cafe", "a  b", "a b", "ab"}) {
    EXPECT_THAT(crowd.join(1, players(1, name)), Plays());
  }
  EXPECT_THAT(room_names(crowd), ElementsAre("Friends", "a  b", "ab", "cafe", "caf\u00E9"));
  EXPECT_EQ(crowd.world("Friends").ships.count(), 5U);
}

TEST(RoomNames, TheLongestExpansionAndANameOfSpacesHaveKeys) {
  std::string ligatures;
  for (int i = 0; i < 10; ++i) ligatures += "\uFDFA";
  EXPECT_EQ(server::name_key(ligatures).size(), 180U);
  EXPECT_EQ(server::name_key("  "), U"");
  EXPECT_EQ(server::trimmed_name("  "), "  ");
}

TEST(RoomNames, OfTwoSavedMatchesThatReadAlikeOneGoesOnAndBothNamesFindIt) {
  server::ServerSettings settings = settings_for(field_rules(10));
  sim::Simulation simulation(settings.rules);
  simulation.start();
  for (const char* name : {"friends", "Friends"}) {
    settings.resumed.push_back({name, settings.rules, saved_state(simulation.world())});
  }
  Crowd crowd(settings);
  crowd.start(1, players(1, "Friends"));
  crowd.start(2, players(2, "friends"));
  ASSERT_TRUE(crowd.run_until_joined());
  EXPECT_THAT(room_names(crowd), ElementsAre("friends"));
  EXPECT_EQ(crowd.world("friends").ships.count(), 3U);
  EXPECT_EQ(crowd.counters().failed_resumptions, 1U);
}

TEST(PlayerNames, DifferFromEveryOtherInTheRoomAndLastThroughADropout) {
  server::ServerSettings settings = settings_for(field_rules(10));
  settings.bots = 1;
  Crowd crowd(settings);
  const Client& first = crowd.join(1, named({"Ann", "bot 1"}));
  Client& second = crowd.join(2, with_token(named({"ann ", "Ann"}), 7));
  crowd.run_for(1s);
  EXPECT_EQ(name_of(first), "Ann");
  EXPECT_EQ(name_of(first, 1), "bot 2");
  EXPECT_EQ(name_of(second), "ann 2");
  EXPECT_EQ(name_of(second, 1), "Ann 3");

  second.stalled = true;
  crowd.run_for(10s);
  const Client& third = crowd.join(3, named({"Ann"}));
  const Client& back = crowd.join(2, with_token(named({"ann ", "Ann"}), 7));
  crowd.run_for(1s);
  EXPECT_EQ(name_of(third), "Ann 4");
  EXPECT_EQ(name_of(back), "ann 2");
}

TEST(PlayerNames, AreTheirPlayersInEveryRoomAndAfterARestartFor30Days) {
  Crowd crowd(settings_for(field_rules(10)));
  const auto name_given = [&](std::uint8_t secret, const std::string& room) {
    Client& client = crowd.join(
        secret, {.join = {.room = room, .names = {"Ann"}}, .secret = protocol::Key{secret}});
    crowd.run_for(1s);
    const std::string name = name_of(client);
    crowd.leave(client);
    crowd.run_for(1s);
    return name;
  };
  EXPECT_EQ(name_given(1, "one"), "Ann");
  crowd.restart();
  crowd.run_for(29 * 24h);
  EXPECT_EQ(name_given(2, "two"), "Ann 2");
  EXPECT_EQ(name_given(3, "one"), "Ann 3");
  EXPECT_EQ(name_given(2, "one"), "Ann 2");
  crowd.run_for(25h);
  EXPECT_EQ(name_given(4, "one"), "Ann");
  EXPECT_EQ(name_given(1, "one"), "Ann 4");
}

TEST(PlayerNames, StayTheirsWhenAPlayersTokenComesWithAnIdentity) {
  Crowd crowd(settings_for(field_rules(10)));
  protocol::SessionOptions options = with_token(named({"Ann"}), 7);
  crowd.leave(crowd.join(1, options));
  crowd.run_for(1s);
  options.secret = protocol::Key{9};
  crowd.leave(crowd.join(1, options));
  crowd.run_for(1s);
  EXPECT_EQ(name_of(crowd.join(2, with_token(options, 8))), "Ann");
}

TEST(PlayerNames, ThatShowNothingAreReplaced) {
  Crowd crowd(settings_for(field_rules(10)));
  const Client& client = crowd.join(1, named({"\u200B", "\u3164", " ", "\u2800"}));
  ASSERT_THAT(client, Plays());
  crowd.run_for(1s);
  EXPECT_THAT(
      (std::array{name_of(client, 0), name_of(client, 1), name_of(client, 2), name_of(client, 3)}),
      ElementsAre("Player", "Player 2", "Player 3", "Player 4"));
}

TEST(PlayerNames, ThatEndInADigitCountOn) {
  Crowd crowd(settings_for(field_rules(10)));
  crowd.join(1, named({"Player 1", "Player 2", "R2"}));
  const Client& second = crowd.join(2, named({"Player 1", "Player 2", "R2"}));
  crowd.run_for(1s);
  EXPECT_EQ(name_of(second, 0), "Player 3");
  EXPECT_EQ(name_of(second, 1), "Player 4");
  EXPECT_EQ(name_of(second, 2), "R2 2");
}

TEST(PlayerNames, ALongOneIsCutBetweenCharactersToFitItsNumber) {
  std::string ten;
  for (int i = 0; i < 10; ++i) ten += "\u661F";
  Crowd crowd(settings_for(field_rules(10)));
  const Client& client = crowd.join(1, named({"xy" + ten, "xy" + ten}));
  crowd.run_for(1s);
  EXPECT_EQ(name_of(client, 1), "xy" + ten.substr(3) + " 2");
}

}  // namespace
}  // namespace kirkwood::tests
