#include <nlohmann/json.hpp>

#include "server/storage/room_json.hpp"
#include "sim/rules/keys.hpp"
#include "tests/server/storage/database_fixture.hpp"

namespace kirkwood::tests {
namespace {

using namespace server;
using namespace std::chrono_literals;
using testing::ElementsAre;

using StoredRooms = DatabaseFixture;

void expect_same_room(const RoomRecord& a, const RoomRecord& b) {
  const auto fields = [](const RoomRecord& room) {
    return std::tie(room.name, room.is_operators, room.privacy, room.password, room.spec,
                    room.has_lobby, room.id, room.members, room.removed, room.places,
                    room.last_used);
  };
  EXPECT_EQ(fields(a), fields(b));
}

TEST_F(StoredRooms, ComeBackWhole) {
  const RoomRecord main{.name = "main", .is_operators = true, .last_used = now - 1s};
  {
    const auto database = open();
    database->save(room("Den ☃"));
    database->save(main);
  }
  const std::vector<RoomRecord> rooms = reloaded().rooms;
  ASSERT_EQ(rooms.size(), 2U);
  expect_same_room(rooms[0], main);
  expect_same_room(rooms[1], room("Den ☃"));
}

TEST_F(StoredRooms, KeepWhatTheyPlay) {
  using sim::LevelChoice;
  sim::MatchOptions options;
  for (const auto& key : sim::keys_of<sim::MatchOptions>()) {
    ASSERT_TRUE(key.set(options, {key.highest, key.highest, key.highest})) << key.path;
  }
  const std::vector<std::optional<sim::MatchSpec>> specs = {
      std::nullopt,
      sim::MatchSpec(),
      sim::MatchSpec{.mode = sim::Mode::Campaign, .levels = LevelChoice::from(3), .bots = 0},
      sim::MatchSpec{.levels = LevelChoice::just(std::array<std::uint8_t, 1>{3})},
      sim::MatchSpec{.levels = LevelChoice::just(std::array<std::uint8_t, 3>{2, 1, 2}),
                     .options = options},
      sim::MatchSpec{.levels = LevelChoice::in_file("уровень \"1\".toml"),
                     .options = sim::MatchOptions()},
      sim::MatchSpec{.mode = sim::Mode::Field, .asteroids = sim::kMaxAsteroids, .seed = UINT64_MAX},
  };
  RoomRecord den = room("den");
  for (const auto& spec : specs) {
    den.spec = spec;
    open()->save(den);
    expect_same_room(reloaded().rooms.at(0), den);
  }
}

TEST_F(StoredRooms, ASpecOutOfRangeIsLeftOutAndTheRoomKept) {
  using nlohmann::json;
  RoomRecord den = room("den");
  json record = json::parse(room_to_json(den, secret));
  den.spec.reset();
  for (const char* const spec :
       {R"({"mode": "chess"})", R"({"bots": -1})", R"({"bots": 1000})", R"({"seed": 0.5})",
        R"({"levels": {"from": 256}})", R"({"levels": {"just": 1}})", R"({"levels": {}})",
        R"({"options": {"options.teams": [2]}})", R"({"options": {"options.teams": []}})"}) {
    SCOPED_TRACE(spec);
    record["spec"] = json::parse(spec);
    expect_same_room(room_from_json(record.dump(), secret).value(), den);
  }
  record["spec"] = json::parse(R"({"later": 1, "options": {"options.later": [1]}})");
  EXPECT_EQ(room_from_json(record.dump(), secret)->spec,
            sim::MatchSpec{.options = sim::MatchOptions()});
}

TEST_F(StoredRooms, AreReplacedAndErasedByAnySpellingOfTheirName) {
  const auto database = open();
  for (const char* const name : {"den", "nook", "loft"}) database->save(room(name));
  database->flush();
  database->save(room("DEN"));
  database->erase_room("Ｎｏｏｋ");
  database->erase_room("loft");
  database->save(room("Loft"));
  database->flush();
  EXPECT_THAT(reloaded_rooms(), ElementsAre("DEN", "Loft"));
}

TEST_F(StoredRooms, SleepForADayOnceEmpty) {
  const auto database = open();
  RoomRecord held = room("held");
  held.last_used = now - 10 * kRoomSleep;
  database->save(held);
  database->save(RoomRecord{.name = "sleeping", .last_used = now - kRoomSleep + 1h});
  database->save(RoomRecord{.name = "due", .last_used = now - kRoomSleep + 2s});
  database->flush();
  EXPECT_TRUE(eventually([&] { return rows_in("rooms") == 2; }));
  EXPECT_GE(wall_now(), now + 2s);
  EXPECT_THAT(reloaded_rooms(), ElementsAre("held", "sleeping"));
}

TEST_F(StoredRooms, KeepTheirPasswordFromAnyoneWithoutTheServersKey) {
  RoomRecord den = room("den");
  open()->save(den);
  EXPECT_FALSE(file_holds(*den.password));
  EXPECT_FALSE(file_holds(protocol::bytes_of(protocol::key_text(*den.password))));
  EXPECT_NE(room_to_json(den, secret), room_to_json(den, secret));

  secret = protocol::random_key();
  den.password.reset();
  expect_same_room(reloaded().rooms.at(0), den);
}

TEST_F(StoredRooms, APasswordFitsNoOtherRoom) {
  auto record = nlohmann::json::parse(room_to_json(room("den"), secret));
  record["name"] = "nook";
  record["locked"] = false;
  const RoomRecord nook = room_from_json(record.dump(), secret).value();
  EXPECT_TRUE(nook.privacy.locked);
  EXPECT_FALSE(nook.password);
}

TEST_F(StoredRooms, AnEditedOneIsForgottenRatherThanOpened) {
  for (const std::string change :
       {"record = json_set(json_remove(record, '$.password'), '$.locked', json('false'))",
        "record = json_set(record, '$.unlisted', json('false'))",
        "record = json_remove(record, '$.removed[0]')", "record = substr(record, 1, 50)",
        "checksum = x''", "name_key = 'main'"}) {
    SCOPED_TRACE(change);
    open()->save(room("den"));
    open()->save(room("nook"));
    edit("UPDATE rooms SET " + change + " WHERE name_key = 'den'");
    const auto database = open();
    const std::vector<RoomRecord> rooms = remembered_by(*database).rooms;
    ASSERT_EQ(rooms.size(), 1U);
    EXPECT_EQ(rooms[0].name, "nook");
    database->flush();
    EXPECT_EQ(database->errors(), 1U);
    EXPECT_EQ(rows_in("rooms"), 1);
  }
}

TEST_F(StoredRooms, ARecordOutOfRangeIsNoRoom) {
  using nlohmann::json;
  const json whole = json::parse(room_to_json(room("den"), secret));
  ASSERT_TRUE(room_from_json(whole.dump(), secret));
  const std::vector<std::pair<const char*, json>> changes = {
      {"/name", ""},
      {"/name", "a\nb"},
      {"/name", std::string(33, 'a')},
      {"/locked", nullptr},
      {"/last_used", INT64_MAX},
      {"/password/sealed", "00"},
      {"/members/0/player", "zz"},
      {"/members/0/teams/0", "green"},
      {"/members/0/teams/4", "blue"},
      {"/removed", json(kMaxStoredRoomList + 1, id_of(1).text())},
      {"/places/0/seats", json(5, whole["places"][0]["seats"][0])},
      {"/places/0/seats/0/name", "\x1b"},
  };
  for (const auto& [path, value] : changes) {
    json changed = whole;
    changed[json::json_pointer(path)] = value;
    EXPECT_FALSE(room_from_json(changed.dump(), secret)) << path;
  }
}

}  // namespace
}  // namespace kirkwood::tests
