#pragma once

#include "server/runtime/threads/job_thread.hpp"
#include "server/storage/pruner.hpp"
#include "server/storage/resumer.hpp"

namespace kirkwood::server {

/// The slow work on record folders, on a thread of its own so that neither the socket nor the
/// recordings wait for it: the search for interrupted matches, loading them, and pruning.
class FolderKeeper {
 public:
  using Matches = std::vector<std::shared_ptr<SavedMatch>>;

  FolderKeeper(const ServerSettings& settings, std::optional<std::filesystem::path> resume_folder,
               Counters& counters);
  ~FolderKeeper() { stop_.request_stop(); }

  /// Whether `take_found_matches` will have something to give.
  bool searches() const { return resume_folder_.has_value(); }
  /// Begins the search. Pruning comes after it, and so finds the files that are needed claimed.
  void start();
  /// Cuts a search or a pruning short. A match that is being loaded goes on loading.
  void stop();

  /// Once, when the search is over.
  std::optional<Matches> take_found_matches();
  void post(std::function<void()> job) { thread_.post(std::move(job)); }
  /// From the recording thread, after each of its rounds. Prunes every 10 s, and when that thread
  /// is about to sleep for good.
  void prune_if_due(protocol::Time now, bool last_round);
  Resumer& resumer() { return resumer_; }

 private:
  const std::optional<std::filesystem::path> resume_folder_;
  const std::size_t room_limit_;
  std::stop_source stop_;
  std::atomic<bool> started_{false};

  Resumer resumer_;
  std::mutex found_mutex_;
  std::optional<Matches> found_;

  std::optional<Pruner> pruner_;
  protocol::Time next_pruning_{};
  std::uint64_t prunings_requested_ = 0;
  std::atomic<std::uint64_t> prunings_begun_{0};

  JobThread thread_{"kirkwood-files"};
};

}  // namespace kirkwood::server
