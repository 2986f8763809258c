#pragma once

// A backup is a download, which `admin backup` or the browser saves. The server may run as another
// user, in a container or with a /tmp of its own, so no path means the same to both.

#include <mutex>

#include "server/storage/database.hpp"

namespace kirkwood::server {

/// For any thread.
class Backups {
 public:
  /// `file` is the database's, if it has one. Removes what a server that was killed has left.
  Backups(Database& database, const std::optional<std::filesystem::path>& file);

  /// The bytes of a consistent copy. Waits for the database.
  sim::Result<std::string> make();

 private:
  Database& database_;
  std::mutex mutex_;
  const std::filesystem::path folder_;  ///< Exists only while a copy is made in it.
};

}  // namespace kirkwood::server
