// The database with a disk, a file or a process that fails.

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "server/log.hpp"
#include "tests/server/storage/database_fixture.hpp"
#include "tests/support/machine_needs.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using namespace server;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct DatabaseFaults : DatabaseFixture {
  /// Enough for many pages.
  void fill_database() const {
    const auto database = open();
    database->save(room("den"));
    for (std::uint32_t i = 0; i < 1000; ++i) {
      database->save(player(i));
      database->save(visit(i));
    }
    database->flush();
  }

  /// Each turns the bytes of a file into those of a damaged one.
  static std::vector<std::string (*)(std::string)> kinds_of_damage() {
    return {
        [](std::string bytes) { return bytes.erase(bytes.size() / 2); },
        [](std::string bytes) { return bytes.erase(50); },
        [](std::string bytes) { return bytes.replace(0, 100, 100, 'x'); },
        [](std::string bytes) { return bytes.replace(20, 80, 80, 'x'); },
        [](std::string bytes) { return bytes.replace(bytes.find("spectator"), 1, "x"); },
        [](std::string bytes) {
          return bytes.replace(4096, std::string::npos, bytes.size() - 4096, 'x');
        },
    };
  }

  /// Deletes the copy afterwards.
  void expect_set_aside(const std::string& damaged) const {
    const Names names = files();
    ASSERT_THAT(names, ElementsAre("kirkwood.db", StartsWith("kirkwood.db.damaged-20")));
    EXPECT_TRUE(read_file(folder / names[1]) == damaged);
    EXPECT_TRUE(is_owner_only(file));
    fs::remove(folder / names[1]);
  }
};

TEST_F(DatabaseFaults, ADamagedFileAndItsAddressesGoAfterSevenDays) {
  const auto set_aside = [&](std::chrono::hours age) {
    const std::string name = "kirkwood.db.damaged-" + time_text(wall_now() - age, "%Y%m%dT%H%M%SZ");
    write_file(folder / name, "addresses");
    return name;
  };
  write_file(folder / (set_aside(std::chrono::days(8)) + "-journal"), "more");
  const std::string recent = set_aside(std::chrono::days(6));
  write_file(folder / "kirkwood.db.damaged-copy", "the operator's");
  open()->save(room("den"));
  EXPECT_THAT(files(), ElementsAre("kirkwood.db", recent, "kirkwood.db.damaged-copy"));
}

TEST_F(DatabaseFaults, ChangesOutlastAFullDiskWhichIsLoggedOnce) {
  KIRKWOOD_TEST_NEEDS(mount_small_disk(folder.path()), "root, to mount a small file system");
  open()->save(room("den"));
  fill_disk(folder.path());
  testing::internal::CaptureStderr();
  start_logging(LogLevel::Info, LogFormat::Text);
  const auto database = open();
  EXPECT_EQ(remembered_by(*database).rooms.size(), 1U);
  database->save(room("nook"));
  EXPECT_TRUE(eventually([&] { return database->errors() >= 3; }));
  EXPECT_THAT(database->visits({}).error().message, HasSubstr("disk is full"));

  fs::remove(folder / "filler");
  EXPECT_TRUE(eventually([&] { return rows_in("rooms") == 2; }));
  database->flush();
  stop_logging();
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::MatchesRegex("[^\n]* error cannot use the database [^\n]*full[^\n]*\n"
                                    "[^\n]* info the database works again\n"));
}

TEST_F(DatabaseFaults, ANewOneIsMadeOnceAFullDiskHasRoom) {
  KIRKWOOD_TEST_NEEDS(mount_small_disk(folder.path()), "root, to mount a small file system");
  fill_disk(folder.path());
  const auto database = open();
  EXPECT_THAT(remembered_by(*database).rooms, IsEmpty());
  database->save(room("den"));
  fs::remove(folder / "filler");
  EXPECT_TRUE(eventually([&] { return rows_in("rooms") == 1; }));
}

TEST_F(DatabaseFaults, ABackupThatDoesNotFitLeavesNoFile) {
  KIRKWOOD_TEST_NEEDS(mount_small_disk(folder.path()), "root, to mount a small file system");
  fill_disk(folder.path());
  const auto database = *Database::open(std::nullopt, secret);
  EXPECT_THAT(database->backup(file).value().message, HasSubstr("disk is full"));
  EXPECT_THAT(files(), ElementsAre("filler"));
  EXPECT_EQ(database->errors(), 0U);
}

TEST_F(DatabaseFaults, AReadOnlyFolderStillGivesItsRooms) {
  KIRKWOOD_TEST_NEEDS(mount_small_disk(folder.path()), "root, to mount a small file system");
  open()->save(room("den"));
  ASSERT_EQ(mount("small", folder.path().c_str(), nullptr, MS_REMOUNT | MS_RDONLY, nullptr), 0);
  const auto database = open();
  EXPECT_EQ(remembered_by(*database).rooms.size(), 1U);
  database->save(room("nook"));
  EXPECT_THAT(database->forget(id_of(1)).error().message, HasSubstr("readonly"));
  const auto unmade = *Database::open(folder / "new.db", secret);
  EXPECT_THAT(remembered_by(*unmade).rooms, IsEmpty());
  EXPECT_THAT(unmade->visits({}).error().message, HasSubstr("Read-only file system"));

  ASSERT_EQ(mount("small", folder.path().c_str(), nullptr, MS_REMOUNT, nullptr), 0);
  EXPECT_TRUE(eventually([&] { return rows_in("rooms") == 2; }));
}

TEST_F(DatabaseFaults, AFolderInItsPlaceIsLeftThere) {
  fs::create_directory(file);
  const auto database = open();
  EXPECT_THAT(remembered_by(*database).rooms, IsEmpty());
  EXPECT_THAT(database->visits({}).error().message, HasSubstr("not a regular file"));
  EXPECT_THAT(files(), ElementsAre("kirkwood.db"));
}

TEST_F(DatabaseFaults, ALockAtTheStartGivesNothingAndLosesNothing) {
  open()->save(room("den"));
  auto holder = lock("EXCLUSIVE");
  const auto database = open();
  EXPECT_THAT(remembered_by(*database).rooms, IsEmpty());
  database->save(room("nook"));
  holder.reset();
  EXPECT_TRUE(eventually([&] { return rows_in("rooms") == 2; }));
}

TEST_F(DatabaseFaults, AnotherWriterHoldsUpOnlyTheWriting) {
  open()->save(room("den"));
  auto holder = lock("IMMEDIATE");
  const auto database = open();
  EXPECT_EQ(remembered_by(*database).rooms.size(), 1U);
  database->erase_room("den");
  database->save(visit(1));
  EXPECT_THAT(database->backup(folder / "copy").value().message, HasSubstr("locked"));
  EXPECT_GT(database->errors(), 0U);
  holder.reset();
  EXPECT_TRUE(eventually([&] { return rows_in("rooms") == 0 && rows_in("visits") == 1; }));
  EXPECT_THAT(files(), ElementsAre("kirkwood.db"));
}

TEST_F(DatabaseFaults, ADamagedFileIsKeptBesideANewOne) {
  for (const auto damage : kinds_of_damage()) {
    fill_database();
    const std::string damaged = damage(read_file(file));
    write_file(file, damaged);
    const auto database = open();
    remembered_by(*database);
    database->save(player(5000));
    database->flush();
    EXPECT_EQ(database->errors(), 1U);
    expect_set_aside(damaged);
    EXPECT_THAT(reloaded().players, ElementsAre(player(5000)));
  }
}

TEST_F(DatabaseFaults, DamageThatLoadingDoesNotMeetIsFoundAndCostsNoRoom) {
  fill_database();
  std::string damaged = read_file(file);
  const protocol::Ip address = visit(500).ip;
  damaged.replace(damaged.find(std::string(address.begin(), address.end())) / 4096 * 4096, 8, 8, 0);
  write_file(file, damaged);
  open()->flush();
  expect_set_aside(damaged);
  EXPECT_THAT(reloaded_rooms(), ElementsAre("den"));
}

TEST_F(DatabaseFaults, DamageWhileRunningCostsNoRoom) {
  for (const auto damage : kinds_of_damage()) {
    fill_database();
    const auto database = open();
    database->flush();
    const std::string damaged = damage(read_file(file));
    write_file(file, damaged);
    database->save(room("nook"));
    database->flush();
    expect_set_aside(damaged);
    EXPECT_THAT(reloaded_rooms(), ElementsAre("den", "nook"));
  }
}

TEST_F(DatabaseFaults, ADeletedOrEmptiedFileIsMadeAgainWithItsRooms) {
  open()->save(room("den"));
  const auto database = open();
  database->save(room("nook"));
  database->save(room("gone"));
  database->flush();
  database->erase_room("gone");
  database->flush();

  fs::remove_all(folder.path());
  database->save(player(1));
  EXPECT_TRUE(eventually([&] { return rows_in("players") == 1; }));
  EXPECT_THAT(reloaded_rooms(), ElementsAre("den", "nook"));
  EXPECT_TRUE(is_owner_only(file));

  database->flush();
  EXPECT_EQ(database->errors(), 1U);
  write_file(file, "");
  database->flush();
  EXPECT_EQ(database->errors(), 2U);
  EXPECT_THAT(reloaded_rooms(), ElementsAre("den", "nook"));
}

TEST_F(DatabaseFaults, AnOlderCopyInItsPlaceIsGivenTheRoomsAsTheyAreNow) {
  const auto database = open();
  database->save(RoomRecord{.name = "den", .last_used = now});
  database->save(player(1));
  ASSERT_FALSE(database->backup(folder / "older"));
  database->save(room("den"));
  database->save(room("nook"));
  database->flush();

  fs::rename(folder / "older", file);
  database->flush();
  database->flush();
  EXPECT_EQ(database->errors(), 1U);
  const Remembered remembered = reloaded();
  EXPECT_THAT(remembered.players, ElementsAre(player(1)));
  ASSERT_EQ(remembered.rooms.size(), 2U);
  for (const RoomRecord& each : remembered.rooms) EXPECT_EQ(each.password, room("den").password);
}

TEST_F(DatabaseFaults, ARestoredFileBecomesOwnerOnly) {
  open()->save(room("den"));
  fs::permissions(file, fs::perms::all & ~fs::perms::owner_exec);
  EXPECT_THAT(reloaded_rooms(), ElementsAre("den"));
  EXPECT_TRUE(is_owner_only(file));
}

TEST_F(DatabaseFaults, AKillLosesNothingThatWasWrittenAndLeavesNoVisitOpen) {
  for (std::uint32_t round = 1; round <= 10; ++round) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      const auto database = open();
      VisitRecord going_on = visit(round);
      going_on.left.reset();
      database->save(going_on);
      database->save(room(std::to_string(round)));
      for (std::uint32_t i = 0;; ++i) {
        database->save(player(i % 500));
        if (i % 500 == 499) database->flush();
      }
    }
    EXPECT_TRUE(eventually([&] { return rows_in("rooms") == round; }));
    EXPECT_TRUE(eventually([&] { return fs::exists(file.string() + "-journal"); },
                           {.longest_pause = std::chrono::milliseconds(1)}));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);

    const auto database = open();
    EXPECT_EQ(remembered_by(*database).rooms.size(), round);
    EXPECT_GE(database->visits({.id = round})->at(0).left, now);
    EXPECT_EQ(database->errors(), 0U);
  }
}

TEST_F(DatabaseFaults, TwoServersShareAFile) {
  const auto first = open();
  const auto second = open();
  for (std::uint32_t i = 0; i < 20; ++i) {
    VisitRecord same_id_and_time = visit(i);
    same_id_and_time.player = id_of(100 + i);
    first->save(visit(i));
    second->save(same_id_and_time);
    first->save(room("a" + std::to_string(i)));
    second->save(room("b" + std::to_string(i)));
    (i % 2 == 0 ? first : second)->flush();
  }
  first->flush();
  EXPECT_EQ(names_seen(*second).size(), 40U);
  EXPECT_EQ(rows_in("rooms"), 40);

  const std::string damaged(8192, 'x');
  write_file(file, damaged);
  first->flush();
  second->flush();
  expect_set_aside(damaged);
  EXPECT_EQ(rows_in("rooms"), 40);
}

}  // namespace
}  // namespace kirkwood::tests
