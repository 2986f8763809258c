#pragma once

#include <functional>

#include "server/storage/database_file.hpp"
#include "server/storage/pending_changes.hpp"

namespace kirkwood::server {

/// Brings the database up to date with what the server has said, whatever has become of the file.
/// For one thread, which it makes wait for the disk.
class DatabaseWriter {
 public:
  /// Something to do with a database that is up to date. It may be run again if it throws.
  using Job = std::function<void(SqlConnection&)>;

  struct Outcome {
    std::optional<std::string> failure;  ///< A sentence. The changes are kept for the next time.
    bool found_damage = false;           ///< Which has been logged, and dealt with.
  };

  DatabaseWriter(std::optional<std::filesystem::path> file, const protocol::Key& server_secret)
      : file_(std::move(file)), server_secret_(server_secret) {}

  /// Reads the players and rooms, as far as it can. Needs no room on the disk, nor leave to write.
  Outcome load(Remembered& remembered);

  /// Takes over `changes`, for the next `write`. False if some were lost to a limit.
  bool add(PendingChanges& changes) { return pending_.add(changes); }
  /// Writes the changes and the visits that go on, and deletes what has expired, in one
  /// transaction. Then runs `job`, if there is one. The first time, it checks the whole file.
  Outcome write(const std::vector<VisitRecord>& open_visits, const Job& job);
  /// As of the last `write`. The largest time if nothing will expire.
  WallTime next_expiry() const { return next_expiry_; }

 private:
  /// Runs `work`, and once more on a new file if that finds the old one damaged.
  Outcome attempt(const Job& work);
  void write_changes(SqlConnection& connection, const std::vector<VisitRecord>& open_visits);

  DatabaseFile file_;
  protocol::Key server_secret_;
  PendingChanges pending_;
  /// All that have been loaded or written, by `stored_name_key`. They fill a new file.
  std::map<std::string, RoomRecord> rooms_;
  std::uint64_t generation_with_rooms_ = 0;  ///< Of the file that holds `rooms_`.
  std::uint64_t checked_generation_ = 0;
  WallTime next_expiry_ = WallTime::max();
};

}  // namespace kirkwood::server
