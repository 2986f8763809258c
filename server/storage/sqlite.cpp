#include "server/storage/sqlite.hpp"

#include <sqlite3.h>

#include <algorithm>

namespace kirkwood::server {
namespace {

constexpr int kSqlLockWaitMs = 2000;
/// Later ones would overflow where they are turned into nanoseconds.
constexpr WallTime kLatestSqlTime = std::chrono::sys_days(std::chrono::year(2200) / 1 / 1);

SqlError::Kind sql_error_kind(int code) {
  switch (code) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return SqlError::Kind::Damaged;
    case SQLITE_ERROR:
      return SqlError::Kind::Refused;
    default:
      return SqlError::Kind::Other;
  }
}

void check_sql(sqlite3* connection, int code) {
  if (code != SQLITE_OK) throw SqlError(sql_error_kind(code), sqlite3_errmsg(connection));
}

}  // namespace

void SqlStatement::Finalizer::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

void SqlStatement::reset() {
  sqlite3_reset(statement_.get());
}

void SqlStatement::check(int code) const {
  check_sql(sqlite3_db_handle(statement_.get()), code);
}

void SqlStatement::bind(int index, std::nullopt_t) {
  check(sqlite3_bind_null(statement_.get(), index));
}

void SqlStatement::bind(int index, std::int64_t value) {
  check(sqlite3_bind_int64(statement_.get(), index, value));
}

void SqlStatement::bind(int index, WallTime time) {
  bind(index, std::int64_t{time.time_since_epoch().count()});
}

void SqlStatement::bind(int index, std::string_view text) {
  // A null pointer would bind NULL.
  check(sqlite3_bind_text64(statement_.get(), index, text.empty() ? "" : text.data(), text.size(),
                            SQLITE_TRANSIENT, SQLITE_UTF8));
}

void SqlStatement::bind(int index, std::span<const std::uint8_t> bytes) {
  check(sqlite3_bind_blob64(statement_.get(), index, bytes.data(), bytes.size(), SQLITE_TRANSIENT));
}

bool SqlStatement::next() {
  const int code = sqlite3_step(statement_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) check(code);
  return code == SQLITE_ROW;
}

bool SqlStatement::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t SqlStatement::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

WallTime SqlStatement::time(int column) const {
  return std::clamp(WallTime(std::chrono::seconds(integer(column))), WallTime(), kLatestSqlTime);
}

std::string_view SqlStatement::text(int column) const {
  const void* const bytes = sqlite3_column_blob(statement_.get(), column);
  if (bytes == nullptr) return {};
  return {static_cast<const char*>(bytes),
          static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

bool SqlStatement::read(int column, std::span<std::uint8_t> bytes) const {
  const std::string_view stored = text(column);
  if (stored.size() != bytes.size()) return false;
  std::ranges::copy(stored, bytes.begin());
  return true;
}

void SqlConnection::Closer::operator()(sqlite3* connection) const {
  sqlite3_close_v2(connection);
}

SqlConnection::SqlConnection(const std::optional<std::filesystem::path>& file) {
  // A relative path could be taken for a URI, or for ":memory:".
  const std::string name = file ? std::filesystem::absolute(*file).string() : ":memory:";
  sqlite3* opened = nullptr;
  const int code =
      sqlite3_open_v2(name.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  check_sql(opened, code);
  sqlite3_busy_timeout(opened, kSqlLockWaitMs);
  // Or merely looking at a database that has a write-ahead log would change it.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

SqlStatement SqlConnection::prepare(const char* sql) {
  sqlite3_stmt* statement = nullptr;
  check_sql(connection_.get(), sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr));
  return SqlStatement(statement);
}

void SqlConnection::execute(const char* sql) {
  check_sql(connection_.get(), sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr));
}

std::optional<std::int64_t> SqlConnection::integer(const char* sql) {
  SqlStatement query = prepare(sql);
  if (!query.next() || query.is_null(0)) return std::nullopt;
  return query.integer(0);
}

std::int64_t SqlConnection::changed_rows() const {
  return sqlite3_changes64(connection_.get());
}

SqlTransaction::SqlTransaction(SqlConnection& connection) : connection_(connection) {
  connection_.execute("BEGIN IMMEDIATE");
}

SqlTransaction::~SqlTransaction() {
  sqlite3* const connection = connection_.connection_.get();
  if (sqlite3_get_autocommit(connection) == 0) {
    sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

void SqlTransaction::commit() {
  connection_.execute("COMMIT");
}

}  // namespace kirkwood::server
