#pragma once

// What a server remembers across restarts, in SQLite. docs/database.md says what is kept, for how
// long, and what happens when the disk or the file fails.

#include <filesystem>
#include <functional>
#include <memory>
#include <thread>

#include "server/room/records.hpp"
#include "server/storage/visit_table.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

class DatabaseThread;

/// Any thread may call any method. A thread of its own does all that touches the disk. While that
/// fails, changes wait in memory, and are tried again.
class Database final : public Store {
 public:
  using VisitFilter = server::VisitFilter;

  /// With no file, it is in memory. Fails only for a newer schema, or another program's database,
  /// and leaves either untouched. Starts the thread, which inherits the caller's blocked signals.
  static sim::Result<std::shared_ptr<Database>> open(std::optional<std::filesystem::path> file,
                                                     const protocol::Key& server_secret);
  /// For `open`.
  Database(std::optional<std::filesystem::path> file, const protocol::Key& server_secret);
  /// Writes what is pending, and waits for that for up to 2 s.
  ~Database() override;

  /// Gives an empty result if the file cannot be read, at the latest 10 s after the first call.
  std::optional<Remembered> take_remembered() override;
  void save(const PlayerRecord& player) override;
  void save(const VisitRecord& visit) override;
  void save(const RoomRecord& room) override;
  void erase_room(const std::string& name) override;

  // These three wait for up to 8 s, and see all that was saved before the call. So they fail while
  // that cannot be written.

  /// Newest first. Only a visit that this object was told of can lack `left`. One that a crash cut
  /// short ended when it was last known to go on.
  sim::Result<std::vector<VisitRecord>> visits(const VisitFilter& filter);
  /// Makes a consistent copy that only its owner can read. Overwrites nothing, and leaves no file
  /// if it fails.
  std::optional<sim::Error> backup(const std::filesystem::path& path);
  /// Deletes the player, their names and their visits, and leaves no trace of those in the file.
  /// False if there were none. Save their rooms without them first. A later `save` stores them
  /// anew.
  sim::Result<bool> forget(const PlayerId& player);

  /// Runs a job of the caller's on the database's thread, and waits for it as those three do. The
  /// job may outlast the call, so it must own what it uses.
  std::optional<sim::Error> ask(std::function<void(SqlConnection&)> job);

  /// Waits for up to 3 s for all that was saved to be written. For before the process exits.
  void flush();

  /// For `kirkwood_database_errors_total`: failed attempts, damage found, and changes lost.
  std::uint64_t errors() const;
  /// How often the file has turned out to be damaged, deleted or replaced. Each time, all that jobs
  /// had written may be gone.
  std::uint64_t losses() const;
  /// None if it is in memory.
  const std::optional<std::filesystem::path>& file() const { return file_; }

 private:
  const std::optional<std::filesystem::path> file_;
  /// The thread shares it, so that it can be left behind if the disk never answers.
  std::shared_ptr<DatabaseThread> worker_;
  std::thread thread_;
};

}  // namespace kirkwood::server
