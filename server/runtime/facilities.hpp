#pragma once

#include <functional>
#include <limits>

#include "protocol/net/address.hpp"
#include "server/counters.hpp"
#include "server/gateway/ban_check.hpp"
#include "server/room/records.hpp"
#include "server/runtime/archive.hpp"
#include "server/runtime/scheduler.hpp"

namespace kirkwood::server {

/// Runs a job that may take seconds. If it throws, the job will not run.
using Executor = std::function<void(std::function<void()>)>;

inline void run_at_once(const std::function<void()>& job) {
  job();
}

/// For a server that signs its recordings and keeps results. Local play has neither.
struct RecordingHooks {
  std::function<std::shared_ptr<replays::ChunkSigner>()> make_signer;
  std::function<void(const replays::RecordingNote&)> on_note;  ///< On the recording thread.
};

/// What a server works with. All of it must outlive the server and the jobs that it has handed out.
struct Facilities {
  protocol::Transport& transport;
  Scheduler& scheduler;
  Archive& archive;
  Counters& counters;
  Executor builder = run_at_once;  ///< Makes and destroys matches, in order.
  Executor loader = run_at_once;   ///< Makes the matches that are resumed, in order.
  /// How many more bytes the process can take. On any thread.
  std::function<std::uint64_t()> free_memory = std::numeric_limits<std::uint64_t>::max;
  BanCheck ban_on = bans_nobody;
  std::shared_ptr<Store> store = std::make_shared<Store>();
  std::function<WallTime()> wall_clock = wall_now;
  RecordingHooks recording;
};

}  // namespace kirkwood::server
