#include "server/storage/database_schema.hpp"

#include <array>

namespace kirkwood::server {
namespace {

// Add to the end, and never change one that has been released. Times are seconds since 1970.
constexpr std::array kMigrations = {
    R"(
CREATE TABLE players (
  id BLOB PRIMARY KEY,
  first_seen INTEGER NOT NULL,
  last_seen INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX players_by_last_seen ON players (last_seen);

CREATE TABLE player_names (
  player BLOB NOT NULL,
  position INTEGER NOT NULL, -- 0 for the last used
  asked TEXT NOT NULL,
  given TEXT NOT NULL,
  used INTEGER NOT NULL,
  PRIMARY KEY (player, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE visits (
  number INTEGER PRIMARY KEY, -- counts up
  joined INTEGER NOT NULL,
  id INTEGER NOT NULL,
  player BLOB NOT NULL,
  token_hash BLOB NOT NULL,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,
  room TEXT NOT NULL,
  address BLOB NOT NULL,
  spectator INTEGER NOT NULL,
  last_seen INTEGER NOT NULL, -- when they left, or were last known to be there
  UNIQUE (joined, id, player)
) STRICT;
CREATE INDEX visits_by_last_seen ON visits (last_seen);

CREATE TABLE rooms (
  name_key TEXT PRIMARY KEY,
  last_used INTEGER NOT NULL,
  is_empty INTEGER NOT NULL,
  record TEXT NOT NULL, -- JSON
  checksum BLOB NOT NULL -- SHA-256 of the record
) STRICT;
CREATE INDEX empty_rooms ON rooms (last_used) WHERE is_empty;

-- Results. Enumerations have the numbers that they have in replays, and 64 bits are stored signed.
CREATE TABLE rounds (
  number INTEGER PRIMARY KEY, -- counts up
  id INTEGER NOT NULL UNIQUE,
  started_ms INTEGER NOT NULL,
  ended_ms INTEGER NOT NULL,
  room TEXT NOT NULL,
  unlisted INTEGER NOT NULL,
  locked INTEGER NOT NULL,
  mode INTEGER NOT NULL,
  difficulty INTEGER NOT NULL,
  rules_version INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  stock_rules INTEGER NOT NULL,
  stock_level INTEGER NOT NULL,
  daily INTEGER NOT NULL,
  struck INTEGER NOT NULL,
  signed_by BLOB,
  files TEXT NOT NULL, -- the names of the parts that hold it, with slashes between them
  keyframe_tick INTEGER NOT NULL,
  keyframe_offset INTEGER NOT NULL,
  round INTEGER NOT NULL,
  level_name TEXT NOT NULL,
  first_tick INTEGER NOT NULL,
  last_tick INTEGER NOT NULL,
  outcome INTEGER NOT NULL,
  winner_seat INTEGER,
  winning_team INTEGER NOT NULL,
  play_ticks INTEGER NOT NULL,
  medal INTEGER NOT NULL,
  blue_score INTEGER,
  orange_score INTEGER
) STRICT;

CREATE TABLE round_players (
  round INTEGER NOT NULL, -- its number
  position INTEGER NOT NULL,
  player BLOB,
  name TEXT NOT NULL,
  seat INTEGER NOT NULL,
  bot INTEGER NOT NULL,
  pilot INTEGER NOT NULL,
  guest INTEGER NOT NULL,
  team INTEGER NOT NULL,
  score INTEGER NOT NULL,
  kills INTEGER NOT NULL,
  deaths INTEGER NOT NULL,
  shots INTEGER NOT NULL,
  hits INTEGER NOT NULL,
  seated_ticks INTEGER NOT NULL,
  left_at_tick INTEGER,
  PRIMARY KEY (round, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE read_replays (
  name TEXT PRIMARY KEY, -- within the record folder
  last_tick INTEGER NOT NULL, -- the rounds that ended by then have been taken from it
  is_done INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
)",
};

std::int64_t checked_schema_version(SqlConnection& connection, Migrations migrations) {
  SqlStatement marks = connection.prepare(
      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
      "FROM pragma_application_id, pragma_user_version");
  marks.next();
  if (marks.integer(0) == 0 && marks.integer(1) == 0 && marks.integer(2) == 0) return 0;
  if (const auto refusal = schema_refusal(marks.integer(0), marks.integer(1), migrations)) {
    throw SqlError(SqlError::Kind::Other, *refusal);
  }
  if (marks.integer(1) < 1) throw SqlError(SqlError::Kind::Damaged, "it has no schema version");
  return marks.integer(1);
}

}  // namespace

Migrations database_migrations() {
  return kMigrations;
}

std::optional<std::string> schema_refusal(std::int64_t application_id, std::int64_t version,
                                          Migrations migrations) {
  if (application_id != kDatabaseApplicationId) return "it is another program's database";
  if (version <= std::ssize(migrations)) return std::nullopt;
  return "a newer release wrote it: its schema is version " + std::to_string(version) +
         ", and this release knows up to " + std::to_string(migrations.size());
}

std::int64_t migrate(SqlConnection& connection, Migrations migrations) {
  if (checked_schema_version(connection, migrations) == std::ssize(migrations)) {
    return std::ssize(migrations);
  }
  SqlTransaction transaction(connection);
  // Another server may have been quicker.
  const std::int64_t version = checked_schema_version(connection, migrations);
  for (const char* const script : migrations.subspan(version)) connection.execute(script);
  connection.execute(("PRAGMA application_id = " + std::to_string(kDatabaseApplicationId) +
                      "; PRAGMA user_version = " + std::to_string(migrations.size()))
                         .c_str());
  transaction.commit();
  return version;
}

bool has_whole_schema(SqlConnection& connection) {
  SqlConnection model(std::nullopt);
  migrate(model, database_migrations().first(checked_schema_version(connection, kMigrations)));
  SqlStatement expected = model.prepare("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL");
  SqlStatement found = connection.prepare("SELECT 1 FROM sqlite_schema WHERE sql = ?");
  while (expected.next()) {
    if (!found.with(expected.text(0)).next()) return false;
  }
  return true;
}

}  // namespace kirkwood::server
