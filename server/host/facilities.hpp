#pragma once

#include <functional>
#include <limits>

#include "protocol/net/address.hpp"
#include "server/counters.hpp"
#include "server/room/archive.hpp"
#include "server/room/scheduler.hpp"
#include "sim/input.hpp"

namespace kirkwood::server {

/// Runs a job that may take seconds. If it throws, the job will not run.
using Executor = std::function<void(std::function<void()>)>;

inline void run_at_once(const std::function<void()>& job) {
  job();
}

/// What to tell a client at that address, or with that first token, if it is banned.
using BanCheck = std::function<std::optional<std::string>(const protocol::Ip&,
                                                          const std::optional<sim::TokenHash>&)>;

inline std::optional<std::string> bans_nobody(const protocol::Ip& /*ip*/,
                                              const std::optional<sim::TokenHash>& /*token*/) {
  return std::nullopt;
}

/// What a host works with. All of it must outlive the host and the jobs that it has handed out.
struct Facilities {
  protocol::Transport& transport;
  Scheduler& scheduler;
  Archive& archive;
  Counters& counters;
  Executor builder = run_at_once;  ///< Makes and destroys rooms, in order.
  Executor loader = run_at_once;   ///< Makes the rooms of resumed matches, in order.
  /// How many more bytes the process can take. On any thread.
  std::function<std::uint64_t()> free_memory = std::numeric_limits<std::uint64_t>::max;
  BanCheck ban_on = bans_nobody;
};

}  // namespace kirkwood::server
