#pragma once

// SQLite's C interface as C++ objects. Whatever fails throws a `SqlError`. Each object is for one
// thread at a time.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "server/wall_clock.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace kirkwood::server {

struct SqlError : std::runtime_error {
  enum class Kind : std::uint8_t {
    Damaged,  ///< The file is no database, or not a whole one.
    Refused,  ///< The statement names a table or column that is not there, or is wrong otherwise.
    Other,
  };

  SqlError(Kind its_kind, const std::string& message)
      : std::runtime_error(message), kind(its_kind) {}

  Kind kind;
};

/// A prepared statement, which can be run many times. Values are always bound, never put into SQL.
class SqlStatement {
 public:
  /// Starts it afresh, with these values for its parameters. They are copied.
  template <class... Values>
  SqlStatement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }
  /// Goes to the next row, if there is one.
  bool next();
  /// For a statement whose rows are of no interest.
  template <class... Values>
  void run(const Values&... values) {
    with(values...);
    while (next()) {
    }
  }

  // The columns of the current row. Views last until the next one.

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  /// Kept within the years 1970 to 2200.
  WallTime time(int column) const;
  std::string_view text(int column) const;
  /// False, with `bytes` unchanged, if the column has another size.
  [[nodiscard]] bool read(int column, std::span<std::uint8_t> bytes) const;

 private:
  friend class SqlConnection;
  struct Finalizer {
    void operator()(sqlite3_stmt* statement) const;
  };

  explicit SqlStatement(sqlite3_stmt* statement) : statement_(statement) {}
  void reset();
  void check(int code) const;
  void bind(int index, std::nullopt_t);
  void bind(int index, std::int64_t value);
  void bind(int index, WallTime time);
  void bind(int index, std::string_view text);
  void bind(int index, std::span<const std::uint8_t> bytes);
  template <class Value>
  void bind(int index, const std::optional<Value>& value) {
    value ? bind(index, *value) : bind(index, std::nullopt);
  }

  std::unique_ptr<sqlite3_stmt, Finalizer> statement_;
};

class SqlConnection {
 public:
  /// Opens a file that exists, only for reading if it cannot be written. With none, the database
  /// is in memory. A statement waits for up to 2 s for another process's lock.
  explicit SqlConnection(const std::optional<std::filesystem::path>& file);

  SqlStatement prepare(const char* sql);
  /// One or more statements without parameters.
  void execute(const char* sql);
  /// The first column of the first row. None if that is null, or there is no row.
  std::optional<std::int64_t> integer(const char* sql);
  /// How many rows the last statement inserted, updated or deleted.
  std::int64_t changed_rows() const;

 private:
  friend class SqlTransaction;
  struct Closer {
    void operator()(sqlite3* connection) const;
  };

  std::unique_ptr<sqlite3, Closer> connection_;
};

/// Holds the lock for writing. All is undone unless it is committed.
class SqlTransaction {
 public:
  explicit SqlTransaction(SqlConnection& connection);
  SqlTransaction(const SqlTransaction&) = delete;
  SqlTransaction& operator=(const SqlTransaction&) = delete;
  ~SqlTransaction();

  void commit();

 private:
  SqlConnection& connection_;
};

}  // namespace kirkwood::server
