#pragma once

// Who was on, for the operator. The database has a week of that. The newest visits are also kept
// here, so that someone who has just left can be found and banned while the database fails.

#include <map>
#include <mutex>

#include "server/storage/database.hpp"

namespace kirkwood::server {

/// Stands between a server and its database, and passes everything on. For any thread.
class VisitLog final : public Store {
 public:
  static constexpr std::size_t kMaxInMemory = 5000;

  struct Found {
    std::vector<VisitRecord> visits;  ///< Newest first.
    /// If the database failed. Then the visits are only those in memory.
    std::optional<sim::Error> failure;
  };

  /// `watcher` is shown each visit too.
  explicit VisitLog(std::shared_ptr<Database> database,
                    std::function<void(const VisitRecord&)> watcher = {})
      : database_(std::move(database)), watcher_(std::move(watcher)) {}

  std::optional<Remembered> take_remembered() override { return database_->take_remembered(); }
  void save(const PlayerRecord& player) override { database_->save(player); }
  void save(const VisitRecord& visit) override;
  void save(const RoomRecord& room) override { database_->save(room); }
  void erase_room(const std::string& name) override { database_->erase_room(name); }

  // These may wait for the database.

  Found find(const VisitFilter& filter);
  /// At most one visit. The database is asked only if there is none in memory.
  Found find_newest(VisitFilter filter);
  /// As `Database::forget`.
  sim::Result<bool> forget(const PlayerId& player);

 private:
  std::vector<VisitRecord> find_in_memory(const VisitFilter& filter) const;

  const std::shared_ptr<Database> database_;
  const std::function<void(const VisitRecord&)> watcher_;
  mutable std::mutex mutex_;
  std::map<std::pair<WallTime, std::uint32_t>, VisitRecord> newest_;  ///< By `joined` and `id`.
};

}  // namespace kirkwood::server
