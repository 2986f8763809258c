#pragma once

// A server's results: a ledger in memory, which the pages read, and its copy in the database. No
// tick, socket or health check ever waits for either.

#include <condition_variable>
#include <mutex>

#include "replays/results/ledger.hpp"
#include "server/results/revision_file.hpp"
#include "server/storage/database.hpp"
#include "server/storage/round_table.hpp"

namespace kirkwood::server {

/// Beyond either of these, the oldest tenth of the rounds go, other than those that hold records.
constexpr std::size_t kMaxRounds = 200'000;
constexpr std::size_t kMaxSeatsInRounds = 1'000'000;
/// What a round of four takes in the ledger, as `./run bench rounds` measures it.
constexpr std::size_t kUsualBytesOfARound = 1200;

/// For any thread that may wait for the disk.
class Results {
 public:
  explicit Results(std::shared_ptr<Database> database, std::size_t most_rounds = kMaxRounds)
      : database_(std::move(database)),
        revision_file_(database_->file()),
        most_rounds_(most_rounds) {}

  /// Calls `use` with the ledger, which is locked meanwhile. Just after the start, it first gives
  /// the ledger a few seconds to fill.
  template <class Use>
  auto look(const Use& use) {
    std::unique_lock lock(mutex_);
    filled_.wait_until(lock, fill_deadline_, [this] { return is_filled_; });
    return use(ledger_);
  }

  /// These two change nothing unless the database takes the change. False if nothing matched.
  sim::Result<bool> strike(std::uint64_t id);
  sim::Result<bool> forget(const PlayerId& player);
  /// It is called after each of those, without a lock.
  void on_revision(std::function<void()> call) { on_revision_ = std::move(call); }

  // For the one thread that reads replays.

  /// Fills the ledger from the database, and returns which replays that has read.
  sim::Result<ReadReplays> load();
  void note_filled();
  /// Calls `change` with the locked ledger, at once.
  void with_ledger(const std::function<void(replays::Ledger&)>& change);
  /// Within `with_ledger`. Returns the round as it was entered, or null if it is not new.
  const replays::RoundResult* enter(replays::RoundResult result);
  /// Writes the new rounds, along with this progress. What fails waits for the next call.
  /// If the database has lost its file meanwhile, it writes every round.
  void save(const ReadReplays& progress);
  void drop_progress(std::vector<std::string> names);

 private:
  using Change = std::function<void(RoundTable&)>;

  std::optional<sim::Error> write(Change change);
  std::optional<sim::Error> load_revisions();
  sim::Result<bool> revise(const Change& stored, const std::function<bool(replays::Ledger&)>& held);
  void notice_loss();
  bool save_waiting();
  void keep_bounds();

  const std::shared_ptr<Database> database_;
  const RevisionFile revision_file_;
  const std::size_t most_rounds_;
  const std::chrono::steady_clock::time_point fill_deadline_ =
      std::chrono::steady_clock::now() + std::chrono::seconds(4);
  std::function<void()> on_revision_;

  std::mutex writing_;  ///< Held from before a change is read until the database has it.
  ReadReplays unsaved_progress_;
  std::uint64_t known_losses_ = 0;

  std::mutex mutex_;  ///< For the rest. It is never held while the disk is waited for.
  std::condition_variable filled_;
  bool is_filled_ = false;
  replays::Ledger ledger_{true};
  std::vector<std::uint64_t> unsaved_;
  std::vector<std::uint64_t> dropped_;  ///< For the bounds, and still in the database.
  Revisions revisions_;
};

}  // namespace kirkwood::server
