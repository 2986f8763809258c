// What becomes of a room, and of its name, once it has emptied.

#include "server/room/directory.hpp"
#include "tests/server/room/den_fixture.hpp"

namespace kirkwood::tests::den {
namespace {

SessionOptions making(const std::string& name, const std::string& room,
                      const std::string& password = "") {
  SessionOptions options = person(name, Intent::Make);
  options.join.room = room;
  options.join.spec = maker().join.spec;
  options.join.room_password = password;
  return options;
}

TEST_F(Den, AnEmptiedRoomCostsNothingAndKeepsItsPasswordAndNameForADay) {
  leave(join(making("Ada", "den", "sesame")));
  cluster_.run_for(5s);
  EXPECT_TRUE(cluster_.host().idle());
  SessionOptions typo = person("Bo", Intent::EnterOrMake);
  typo.join.room_password = "sesamy";
  EXPECT_THAT(refusal_of(typo), HasSubstr("it is not this room's"));
  cluster_.run_for(23h);
  restart();
  EXPECT_THAT(refusal_of(making("Bo", "den")), HasSubstr("already has a room"));
  ASSERT_EQ(cluster_.host().sleeping_rooms().size(), 1U);
  EXPECT_TRUE(cluster_.host().sleeping_rooms()[0].locked);

  cluster_.run_for(1h);
  EXPECT_THAT(cluster_.host().sleeping_rooms(), IsEmpty());
  EXPECT_FALSE(join(making("Bo", "den")).replica().facts().locked);
}

TEST_F(Den, ItsMakerOwnsItThoughAFriendPlaysFirst) {
  SessionOptions without_seats = maker();
  without_seats.join.names.clear();
  leave(join(without_seats));
  join(person("Bo"));
  EXPECT_TRUE(owns(join(person("Ada"))));
}

TEST_F(Den, ItsMakerCanMakeItAnewWhileItSleepsAndTheOperatorCanFreeItsName) {
  leave(join(making("Ada", "den", "sesame")));
  Client& ada = join(making("Ada", "den"));
  EXPECT_FALSE(ada.replica().facts().locked);
  leave(ada);
  EXPECT_TRUE(cluster_.host().close_room("DEN"));
  EXPECT_EQ(cluster_.data.database->rooms(), 0U);
  EXPECT_TRUE(owns(join(making("Bo", "den"))));
}

TEST_F(Den, NobodyMakesAPrivateMainOrARoomWithABlankName) {
  SessionOptions hidden = person("Ada", Intent::EnterOrMake);
  hidden.join.unlisted = true;
  hidden.join.room = "Main";
  EXPECT_THAT(refusal_of(hidden), HasSubstr("already has a room named"));
  for (const char* blank : {"  ", "\u200B", "\u3164"})
    EXPECT_THAT(refusal_of(making("Ada", blank)), HasSubstr("cannot be blank"));
}

TEST_F(Den, APlayersNinthSleepingRoomFreesTheNameOfTheirOldest) {
  for (char name = 'a'; name <= 'i'; ++name) leave(join(making("Ada", {name})));
  EXPECT_EQ(cluster_.host().sleeping_rooms().size(), 8U);
  EXPECT_THAT(refusal_of(making("Bo", "b")), HasSubstr("already has a room"));
  join(making("Bo", "a"));
}

TEST(SleepingRooms, AreBoundedAtTheCostOfTheAddressThatHasTheMost) {
  const server::ServerSettings settings;
  SimulatedDatabase database;
  protocol::Time now{};
  const server::WallClock clock = [&] { return wall_time_at(now); };
  server::Directory rooms(settings, database, clock);
  for (std::size_t i = 0; i < server::kMaxSleepingRooms + 2; ++i, now += 1s) {
    server::PlayerId maker;
    std::memcpy(maker.bytes.data(), &i, sizeof i);
    const auto room = std::make_shared<server::Room>(
        server::RoomRecord{.name = std::to_string(i), .members = {{maker}}});
    room->origin = protocol::ipv4({192, 0, 2, static_cast<std::uint8_t>(i == 0 ? 1 : 2)});
    room->set_activity(server::Room::Activity::NoMatch);
    rooms.put(room);
    rooms.tidy(now);
  }
  EXPECT_EQ(rooms.sleeping_rooms().size(), server::kMaxSleepingRooms);
  EXPECT_EQ(database.rooms(), server::kMaxSleepingRooms);
  EXPECT_NE(rooms.find("0"), nullptr);
  EXPECT_EQ(rooms.find("2"), nullptr);
  EXPECT_NE(rooms.find("3"), nullptr);
}

}  // namespace
}  // namespace kirkwood::tests::den
