#pragma once

// Where the database lies. It is opened for each batch of work and closed after it, with a rollback
// journal and not a write-ahead log. So between batches it is one whole file that nothing holds,
// and a file that was deleted, replaced or mended while the server runs is met just as at the
// start.

#include "server/storage/sqlite.hpp"
#include "server/wall_clock.hpp"

namespace kirkwood::server {

/// Why the file must be left alone, if it must: it has a newer schema, or is another program's
/// database. Changes nothing, makes no file, and takes no notice of locks.
std::optional<std::string> database_file_refusal(const std::filesystem::path& path);

/// Makes an empty one that only its owner can read, and its folder, unless it is there.
std::error_code make_database_file(const std::filesystem::path& path);

/// For one thread. Methods throw if they fail.
class DatabaseFile {
 public:
  /// With no path, the database is in memory.
  explicit DatabaseFile(std::optional<std::filesystem::path> path) : path_(std::move(path)) {}

  bool is_in_memory() const { return !path_; }
  /// For messages: "the database", and its path.
  std::string title() const;

  /// Makes the file if it is missing, and brings its schema up to date. A file that is up to date
  /// is not written to. The connection lasts until `close`.
  SqlConnection& open();
  void close();
  /// Goes up whenever `open` finds another file than last time, or an empty one.
  std::uint64_t generation() const { return generation_; }

  /// Whether `error`, which came since the last `close`, means that the file is damaged.
  bool is_damaged(const SqlError& error);
  /// Closes the file, and renames it to NAME.damaged-TIME, which it returns. None if the file is no
  /// longer the one that was opened, as when another server was quicker.
  std::optional<std::filesystem::path> set_aside();
  /// They hold addresses, so they are kept no longer than a visit. It looks twice an hour at most.
  void delete_old_damaged(WallTime now);

 private:
  void prepare_file();

  std::optional<std::filesystem::path> path_;
  std::optional<SqlConnection> connection_;
  std::optional<std::pair<std::uint64_t, std::uint64_t>> identity_;
  std::uint64_t generation_ = 0;
  WallTime damaged_sought_at_;
};

}  // namespace kirkwood::server
