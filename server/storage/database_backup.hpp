#pragma once

#include "server/storage/sqlite.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

/// A copy of the database, which gets its name only when it is whole. Until then it lies beside
/// that under another, and is deleted with this object.
class DatabaseBackup {
 public:
  explicit DatabaseBackup(const std::filesystem::path& path);
  DatabaseBackup(const DatabaseBackup&) = delete;
  DatabaseBackup& operator=(const DatabaseBackup&) = delete;
  ~DatabaseBackup();

  /// Throws only if the database is at fault. Trouble with the copy is left for `finish` to tell.
  void write(SqlConnection& connection);
  /// Names it, unless that would overwrite something.
  std::optional<sim::Error> finish();

 private:
  std::filesystem::path path_;
  std::filesystem::path unfinished_;
  std::optional<std::string> failure_;
};

}  // namespace kirkwood::server
