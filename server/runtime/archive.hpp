#pragma once

// A tick only appends to its recorder's queue in memory. The archive goes round all the recorders
// on the disk's thread and writes those queues out, so a slow disk never delays a tick.

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "protocol/net/time.hpp"
#include "replays/recorder.hpp"

namespace kirkwood::server {

/// The writing side of every room's recording, for the one thread that may wait on the disk.
class Archive {
 public:
  /// `wake` must cause a `run_due` soon.
  explicit Archive(std::function<void()> wake) : wake_(std::move(wake)) {}

  /// On any thread. The recorder is kept until it is done.
  void add(std::shared_ptr<replays::Recorder> recorder);

  /// For the options of each recorder that will be added.
  const std::shared_ptr<replays::Compressor>& compressor() const { return compressor_; }

  /// On any thread: the recorders that are not done.
  std::size_t size() const { return size_; }

  /// Writes what is queued for a few recordings, so that each has four turns a second and no call
  /// keeps a core for long. Finished ones get their last turn sooner. Returns when to call again:
  /// kNever without recordings.
  protocol::Time run_due(protocol::Time now);

  /// On any thread, as the server stops or crashes: writes all that is queued for every recording,
  /// unfinished steps' inputs too. Those that were not finished stay incomplete.
  void flush();

 private:
  void adopt_new_recorders();
  void sweep_finished_recorders();

  std::function<void()> wake_;
  std::shared_ptr<replays::Compressor> compressor_ = std::make_shared<replays::Compressor>();
  protocol::Time next_sweep_{};
  std::atomic<std::size_t> size_{0};
  std::mutex writing_;
  std::list<std::shared_ptr<replays::Recorder>> recorders_;  ///< In the order of their turns.
  std::mutex mutex_;
  std::list<std::shared_ptr<replays::Recorder>> new_recorders_;
};

}  // namespace kirkwood::server
