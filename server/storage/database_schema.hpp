#pragma once

// The database's tables. A file says that it is Kirkwood's by SQLite's `application_id`, and how
// many of the migrations it has had by its `user_version`.

#include "server/storage/sqlite.hpp"

namespace kirkwood::server {

constexpr std::int64_t kDatabaseApplicationId = 0x4B69726B;  // "Kirk"

/// SQL scripts in order. The first makes version 1 of an empty database.
using Migrations = std::span<const char* const>;
Migrations database_migrations();

/// Why a database with these marks must be left alone, if it must.
std::optional<std::string> schema_refusal(std::int64_t application_id, std::int64_t version,
                                          Migrations migrations = database_migrations());

/// Runs the migrations that it has not had, all or none, and returns the version that it had
/// before: 0 if it was empty. Writes nothing if it is up to date. Throws if it must be left alone.
std::int64_t migrate(SqlConnection& connection, Migrations migrations = database_migrations());

/// Whether it has every table and index of its version, as the migrations made them.
bool has_whole_schema(SqlConnection& connection);

}  // namespace kirkwood::server
