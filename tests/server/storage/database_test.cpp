// What the database keeps, and for how long.

#include "server/storage/pending_changes.hpp"
#include "server/storage/room_table.hpp"
#include "tests/server/storage/database_fixture.hpp"

namespace kirkwood::tests {
namespace {

using namespace server;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using StoredPlayers = DatabaseFixture;
using StoredVisits = DatabaseFixture;
using Backups = DatabaseFixture;
using WaitingChanges = DatabaseFixture;

TEST_F(StoredPlayers, ComeBackWithTheirNamesTheLastSeenLast) {
  PlayerRecord ann = player(1);
  PlayerRecord bo = player(2, "Bo");
  PlayerRecord nameless = player(3);
  ann.last_seen += 2s;
  ann.names.push_back({"安", "安", now - 5s});
  nameless.last_seen += 1s;
  nameless.names.clear();
  {
    const auto database = open();
    EXPECT_THAT(remembered_by(*database).players, IsEmpty());
    database->save(player(1, "Earlier"));
    database->flush();
    for (const PlayerRecord& each : {ann, bo, nameless}) database->save(each);
  }
  EXPECT_THAT(reloaded().players, ElementsAre(bo, nameless, ann));
  EXPECT_THAT(files(), ElementsAre("kirkwood.db"));
  EXPECT_TRUE(is_owner_only(file));
}

TEST_F(StoredPlayers, StayForGoodThoughOnlyTheLastAreLoaded) {
  const auto database = open();
  for (std::uint32_t i = 0; i < kMaxKnownPlayers + 2; ++i) {
    PlayerRecord each = player(i);
    each.last_seen += std::chrono::seconds(i);
    database->save(each);
    if (i % 10'000 == 0) database->flush();
  }
  ASSERT_TRUE(eventually([&] { return rows_in("players") == kMaxKnownPlayers + 2; }));
  std::vector<PlayerRecord> players = reloaded().players;
  ASSERT_EQ(players.size(), kMaxKnownPlayers);
  EXPECT_EQ(players.front().id, id_of(2));

  database->save(PlayerRecord{.id = id_of(0), .first_seen = now + 100h, .last_seen = now + 100h});
  database->flush();
  players = reloaded().players;
  EXPECT_EQ(players.back().id, id_of(0));
  EXPECT_EQ(players.back().first_seen, player(0).first_seen);
}

TEST_F(StoredPlayers, EditedRowsGiveOnlyWhatTheServerCanTake) {
  open()->save(player(1));
  edit(R"(INSERT INTO players VALUES (x'00', 1, 1);
          UPDATE players SET first_seen = -9223372036854775808, last_seen = 9223372036854775807;
          INSERT INTO player_names SELECT player, 1, char(10), 'a', 0 FROM player_names;
          INSERT INTO player_names SELECT player, 2, 'a', printf('%33s', 'a'), 0
            FROM player_names LIMIT 1;
          INSERT INTO player_names SELECT player, 3, CAST(x'ff' AS TEXT), 'a', 0
            FROM player_names LIMIT 1;
          INSERT INTO player_names SELECT a.player, 10 + 4 * a.position + b.position, 'ok', 'ok', 0
            FROM player_names a, player_names b)");
  const std::vector<PlayerRecord> players = reloaded().players;
  ASSERT_EQ(players.size(), 1U);
  EXPECT_EQ(players[0].first_seen, WallTime());
  EXPECT_EQ(time_text(players[0].last_seen), "2200-01-01T00:00:00Z");
  ASSERT_EQ(players[0].names.size(), kMaxNamesOfAPlayer);
  EXPECT_EQ(players[0].names[0], player(1).names[0]);
  for (const auto& name : std::span(players[0].names).subspan(1)) {
    EXPECT_EQ(name.asked + name.given, "okok");
  }
}

TEST_F(StoredPlayers, ForgettingLeavesNoTraceInTheFile) {
  constexpr std::uint32_t kPlayers = 3000;
  const auto name = [](std::uint32_t i) { return "pilot<" + std::to_string(i) + ">"; };
  const auto database = open();
  for (std::uint32_t i = 0; i < kPlayers; ++i) {
    database->save(player(i, name(i)));
    VisitRecord each = visit(i, name(i));
    each.left.reset();
    database->save(each);
    if (i % 300 == 0) database->flush();
  }
  database->flush();
  for (std::uint32_t i = 0; i < kPlayers; i += 150) {
    ASSERT_TRUE(file_holds(protocol::bytes_of(name(i))) && file_holds(visit(i).ip));
    EXPECT_TRUE(*database->forget(id_of(i)));
    database->flush();
    EXPECT_FALSE(file_holds(protocol::bytes_of(name(i))));
    EXPECT_FALSE(file_holds(id_of(i).bytes));
    EXPECT_FALSE(file_holds(visit(i).ip));
  }
  EXPECT_FALSE(*database->forget(id_of(0)));
  EXPECT_EQ(rows_in("players"), kPlayers - 20);
  EXPECT_EQ(rows_in("visits"), kPlayers - 20);
  EXPECT_THAT(files(), ElementsAre("kirkwood.db"));
}

TEST_F(StoredVisits, AreFoundNewestFirstByNameIdOrPlayer) {
  const auto database = open();
  VisitRecord watcher = visit(4, "Straße");
  watcher.spectator = true;
  for (const VisitRecord& each : {visit(2, "JOANNA"), visit(1), watcher, visit(3, "5%_' OR 1")}) {
    database->save(each);
  }
  EXPECT_THAT(names_seen(*database), ElementsAre("Straße", "5%_' OR 1", "JOANNA", "Ann"));
  EXPECT_THAT(names_seen(*database, {.name = "ａｎｎ"}), ElementsAre("JOANNA", "Ann"));
  EXPECT_THAT(names_seen(*database, {.name = "ann", .limit = 1}), ElementsAre("JOANNA"));
  EXPECT_THAT(names_seen(*database, {.name = "STRASSE"}), ElementsAre("Straße"));
  for (const char* const text : {"%", "_", "' or 1"}) {
    EXPECT_THAT(names_seen(*database, {.name = text}), ElementsAre("5%_' OR 1"));
  }
  for (const std::string& text : {std::string("\xff"), std::string("\n"), std::string(5000, 'a')}) {
    EXPECT_THAT(names_seen(*database, {.name = text}), IsEmpty());
  }
  EXPECT_THAT(names_seen(*database, {.player = id_of(1)}), ElementsAre("Ann"));
  EXPECT_THAT(names_seen(*database, {.id = 2, .player = id_of(1)}), IsEmpty());
  EXPECT_THAT(*database->visits({.id = 4}), ElementsAre(watcher));
}

TEST_F(StoredVisits, GoOnUntilTheyEndOrTheirServerDoes) {
  VisitRecord first = visit(1);
  VisitRecord second = visit(2);
  first.left = second.left = std::nullopt;
  {
    const auto database = open();
    database->save(first);
    database->save(second);
    EXPECT_THAT(*database->visits({}), ElementsAre(second, first));
    first.left = now - 1h;
    database->save(first);
    EXPECT_THAT(*database->visits({}), ElementsAre(second, first));
  }
  const std::vector<VisitRecord> visits = *open()->visits({});
  ASSERT_EQ(visits.size(), 2U);
  EXPECT_GE(visits[0].left, now);
  EXPECT_EQ(visits[1], first);
}

TEST_F(StoredVisits, ExpireOnAnIdleServerUnlessTheyGoOn) {
  const auto database = open();
  VisitRecord old = visit(1, "Old");
  VisitRecord endless = visit(2, "Endless");
  old.joined = endless.joined = now - 2 * kVisitLifetime;
  old.left = now - kVisitLifetime + 2s;
  endless.left.reset();
  for (const VisitRecord& each : {old, endless, visit(3)}) database->save(each);
  database->flush();
  EXPECT_TRUE(eventually([&] { return rows_in("visits") == 2; }));
  EXPECT_GE(wall_now(), now + 2s);
  EXPECT_FALSE(file_holds(old.ip));
  EXPECT_THAT(names_seen(*database), ElementsAre("Ann", "Endless"));
}

TEST_F(StoredVisits, TheOldestGiveWayAtTheLimit) {
  const auto database = open();
  for (std::uint32_t i = 0; i < kMaxVisits + 3; ++i) {
    database->save(visit(i));
    if (i % 10'000 == 0) {
      ASSERT_TRUE(database->visits({.limit = 0}));
    }
  }
  EXPECT_THAT(names_seen(*database, {.id = 2}), IsEmpty());
  EXPECT_THAT(names_seen(*database, {.id = 3}), ElementsAre("Ann"));
  EXPECT_EQ(names_seen(*database).size(), 1000U);
  EXPECT_EQ(rows_in("visits"), kMaxVisits);
}

TEST_F(StoredVisits, EditedRowsAreLeftOut) {
  {
    const auto database = open();
    for (std::uint32_t i = 1; i <= 5; ++i) database->save(visit(i));
  }
  edit(R"(UPDATE visits SET name = char(27) WHERE id = 1;
          UPDATE visits SET address = x'01' WHERE id = 2;
          UPDATE visits SET room = printf('%33s', 'a') WHERE id = 3;
          UPDATE visits SET id = -1 WHERE id = 4)");
  EXPECT_THAT(*open()->visits({}), ElementsAre(visit(5)));
}

TEST_F(Backups, HoldAllThatWasSavedAndOverwriteNothing) {
  const auto database = open();
  database->save(room("den"));
  database->save(player(1));
  const std::filesystem::path copy = folder / "it's é?.db";
  EXPECT_FALSE(database->backup(copy));
  EXPECT_TRUE(is_owner_only(copy));

  const std::string before = read_file(copy);
  database->save(room("later"));
  EXPECT_THAT(database->backup(copy).value().message, HasSubstr("already exists"));
  EXPECT_THAT(database->backup(file).value().message, HasSubstr("already exists"));
  EXPECT_THAT(database->backup(folder / "none" / "x").value().message, HasSubstr("No such file"));
  EXPECT_EQ(read_file(copy), before);
  EXPECT_THAT(files(), ElementsAre("it's é?.db", "kirkwood.db"));
  EXPECT_EQ(database->errors(), 0U);

  file = copy;
  EXPECT_THAT(reloaded_rooms(), ElementsAre("den"));
  EXPECT_THAT(reloaded().players, ElementsAre(player(1)));
}

TEST_F(Backups, CanBeMadeOfADatabaseInMemory) {
  const auto database = *Database::open(std::nullopt, secret);
  EXPECT_THAT(remembered_by(*database).rooms, IsEmpty());
  for (const std::uint32_t i : {1, 2}) {
    database->save(player(i));
    database->save(visit(i));
  }
  EXPECT_TRUE(*database->forget(id_of(2)));
  EXPECT_THAT(*database->visits({}), ElementsAre(visit(1)));
  EXPECT_FALSE(database->backup(file));
  EXPECT_THAT(reloaded().players, ElementsAre(player(1)));
}

TEST_F(Backups, ShowThatMemoryHoldsOnlyTheLastPlayers) {
  const auto database = *Database::open(std::nullopt, secret);
  for (std::uint32_t i = 0; i < kMaxKnownPlayers + 2; ++i) {
    database->save(player(i));
    if (i % 10'000 == 0) {
      ASSERT_TRUE(database->visits({}));
    }
  }
  EXPECT_FALSE(database->backup(file));
  EXPECT_EQ(rows_in("players"), kMaxKnownPlayers);
  EXPECT_EQ(rows_in("player_names"), kMaxKnownPlayers);
}

TEST_F(WaitingChanges, KeepTheNewestStateAndTheEarliestFirstSeen) {
  PendingChanges older;
  PendingChanges newer;
  older.add(player(1));
  older.add(room("Den"));
  older.erase_room("nook");
  newer.add(PlayerRecord{.id = id_of(1), .first_seen = now, .last_seen = now + 1s});
  newer.erase_room("den");
  newer.add(room("Nook"));
  EXPECT_TRUE(older.add(newer));
  EXPECT_TRUE(newer.empty());
  EXPECT_EQ(older.players.at(id_of(1)), (PlayerRecord{id_of(1), now - 1h, now + 1s}));
  EXPECT_THAT(older.rooms, ElementsAre(testing::Key("nook")));
  EXPECT_THAT(older.erased_rooms, ElementsAre("den"));
}

TEST_F(WaitingChanges, AreBoundedByKind) {
  PendingChanges changes;
  for (std::uint32_t i = 0; i < kMaxPendingRecords; ++i) {
    ASSERT_TRUE(changes.add(player(i)) && changes.add(visit(i)));
  }
  EXPECT_FALSE(changes.add(player(kMaxPendingRecords)));
  EXPECT_FALSE(changes.add(visit(kMaxPendingRecords)));
  EXPECT_TRUE(changes.add(player(0)));
  EXPECT_EQ(changes.players.size(), kMaxPendingRecords);
  EXPECT_EQ(changes.visits.begin()->second.id, 1U);
  for (std::size_t i = 0; i < kMaxStoredRooms; ++i) {
    ASSERT_TRUE(changes.add(RoomRecord{.name = std::to_string(i)}));
  }
  EXPECT_FALSE(changes.add(room("den")));
  EXPECT_THAT(changes.erased_rooms, ElementsAre("den"));
}

}  // namespace
}  // namespace kirkwood::tests
