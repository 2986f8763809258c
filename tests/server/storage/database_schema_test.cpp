#include "server/storage/database_schema.hpp"

#include "tests/server/storage/database_fixture.hpp"
#include "tests/support/process.hpp"

namespace kirkwood::tests {
namespace {

using namespace server;
using testing::ElementsAre;
using testing::HasSubstr;

struct DatabaseSchema : DatabaseFixture {
  /// This release's, and then those.
  static std::vector<const char*> migrations_and(std::initializer_list<const char*> later) {
    std::vector<const char*> all(database_migrations().begin(), database_migrations().end());
    all.insert(all.end(), later);
    return all;
  }

  void expect_refused_and_untouched(const std::string& reason) const {
    const Names names = files();
    const std::string bytes = read_file(file);
    const auto mode = std::filesystem::status(file).permissions();
    const auto database = Database::open(file, secret);
    ASSERT_FALSE(database);
    EXPECT_THAT(database.error().message, AllOf(HasSubstr(file.string()), HasSubstr(reason)));
    EXPECT_EQ(read_file(file), bytes);
    EXPECT_EQ(std::filesystem::status(file).permissions(), mode);
    EXPECT_EQ(files(), names);
  }

  /// In another program, which ends cleanly or as in a crash.
  void run_sql(const std::string& sql, bool crashes = false) const {
    const ProgramResult result =
        run_program({"/usr/bin/python3", "-c",
                     "import os, sqlite3, sys; c = sqlite3.connect(sys.argv[1]); "
                     "c.executescript(sys.argv[2]);" +
                         std::string(crashes ? "os._exit(0)" : "c.close()"),
                     file, sql});
    ASSERT_EQ(result.exit_code, 0) << result.err;
  }
};

// Files hold the text of their tables, comments included, and `has_whole_schema` compares it.
TEST_F(DatabaseSchema, ReleasedMigrationsNeverChange) {
  EXPECT_EQ(protocol::key_text(protocol::sha256(protocol::bytes_of(database_migrations()[0]))),
            "e6fdc2e6fad9e0f7024dbade92d5a93d4720aec0deabeaac4aa58d4e2ac211ed");
}

TEST_F(DatabaseSchema, EveryVersionMigratesToTheNewest) {
  const Migrations all = database_migrations();
  for (std::size_t version = 0; version <= all.size(); ++version) {
    write_file(file, "");
    SqlConnection connection(file);
    if (version > 0) migrate(connection, all.first(version));
    EXPECT_EQ(migrate(connection), version);
    EXPECT_EQ(connection.integer("PRAGMA user_version"), all.size());
    EXPECT_EQ(connection.integer("PRAGMA application_id"), kDatabaseApplicationId);
    EXPECT_TRUE(has_whole_schema(connection));
  }
}

TEST_F(DatabaseSchema, LaterMigrationsRunInOrderAndAllOrNone) {
  open()->save(player(1));
  SqlConnection connection(file);
  const char* const create = "CREATE TABLE later (player BLOB)";
  EXPECT_THROW(migrate(connection, migrations_and({create, "nonsense"})), SqlError);
  EXPECT_EQ(rows_in("later"), -1);
  EXPECT_THAT(reloaded().players, ElementsAre(player(1)));

  const auto later = migrations_and({create, "INSERT INTO later SELECT id FROM players"});
  EXPECT_EQ(migrate(connection, later), database_migrations().size());
  EXPECT_EQ(migrate(connection, later), later.size());
  EXPECT_EQ(rows_in("later"), 1);
}

TEST_F(DatabaseSchema, ANewerOneIsRefusedAndLeftAlone) {
  open()->save(player(1));
  edit("PRAGMA user_version = 999");
  expect_refused_and_untouched("newer release");
  run_sql("PRAGMA journal_mode = WAL");
  expect_refused_and_untouched("version 999");
}

TEST_F(DatabaseSchema, ANewerOneIsNoticedInAWriteAheadLog) {
  open()->save(player(1));
  run_sql("PRAGMA journal_mode = WAL; PRAGMA user_version = 999", /*crashes=*/true);
  expect_refused_and_untouched("newer release");
}

TEST_F(DatabaseSchema, AnotherProgramsDatabaseIsRefusedAndLeftAlone) {
  run_sql("CREATE TABLE recipes (name)");
  expect_refused_and_untouched("another program's");
  run_sql("PRAGMA journal_mode = WAL; PRAGMA application_id = 7; PRAGMA user_version = 1");
  expect_refused_and_untouched("another program's");
}

TEST_F(DatabaseSchema, OneThatANewerServerMigratesMeanwhileIsLeftAlone) {
  const auto database = open();
  database->flush();
  edit("PRAGMA user_version = 999");
  const std::string bytes = read_file(file);
  database->save(player(1));
  EXPECT_THAT(database->visits({}).error().message, HasSubstr("newer release"));
  EXPECT_EQ(read_file(file), bytes);
}

TEST_F(DatabaseSchema, AWriteAheadLogThatAToolLeftIsTakenIn) {
  open()->save(player(1));
  run_sql("PRAGMA journal_mode = WAL; UPDATE players SET first_seen = 5", /*crashes=*/true);
  EXPECT_EQ(reloaded().players.at(0).first_seen.time_since_epoch().count(), 5);
  EXPECT_THAT(files(), ElementsAre("kirkwood.db"));
}

}  // namespace
}  // namespace kirkwood::tests
