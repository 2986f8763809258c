#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "server/storage/database_writer.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

/// When the database is written: at once after a change, then at most every 50 ms; less and less
/// often while it fails; and when something expires or somebody asks. `run` is the database's
/// thread, and the rest is for any other. Nothing holds the lock while it waits for the disk.
class DatabaseThread {
 public:
  using Clock = std::chrono::steady_clock;

  DatabaseThread(std::optional<std::filesystem::path> file, const protocol::Key& server_secret)
      : writer_(std::move(file), server_secret) {}

  /// Returns after `stop`.
  void run();
  /// Has what is pending written once more. False if `run` has not returned within `patience`.
  bool stop(Clock::duration patience);

  std::optional<Remembered> take_remembered();
  void save(PlayerRecord player);
  void save(const VisitRecord& visit);
  void save(RoomRecord room);
  void erase_room(std::string key);

  /// Has all that was saved written, and then `job` run. After `patience` it gives up, and a job
  /// that has not begun never will. One that has goes on, so it must own what it uses.
  std::optional<sim::Error> ask(DatabaseWriter::Job job, Clock::duration patience);

  /// Takes the end off those that go on.
  void reopen(std::vector<VisitRecord>& visits);
  /// Stops writing the player's visits that go on.
  void drop_open_visits(const PlayerId& player);

  std::uint64_t errors() const { return errors_; }
  std::uint64_t losses() const { return losses_; }

 private:
  struct Request {
    DatabaseWriter::Job job;
    bool is_done = false;
    std::optional<std::string> failure;
  };

  /// With the lock held, after a change.
  void note_change(bool was_kept);
  /// Returns why it failed, if it did.
  std::optional<std::string> work(const Request* request, bool is_last);
  DatabaseWriter::Outcome load();
  void report(const DatabaseWriter::Outcome& outcome);
  void schedule(bool has_failed);

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_answer_;
  PendingChanges changes_;
  std::map<VisitKey, VisitRecord> open_visits_;
  std::deque<std::shared_ptr<Request>> requests_;
  std::optional<Remembered> remembered_;
  std::optional<Clock::time_point> load_deadline_;
  bool is_remembered_taken_ = false;
  bool is_stopping_ = false;
  bool has_stopped_ = false;

  std::atomic<std::uint64_t> errors_{0};
  std::atomic<std::uint64_t> losses_{0};
  std::atomic<bool> has_lost_changes_{false};

  // The database's thread's own.
  DatabaseWriter writer_;
  PendingChanges taken_;
  bool is_loaded_ = false;
  bool is_failing_ = false;
  Clock::duration back_off_{};
  Clock::time_point rest_until_;  ///< Changes wait until then.
  Clock::time_point due_;         ///< When to work even without a change.
  Clock::time_point open_visits_due_;
};

}  // namespace kirkwood::server
