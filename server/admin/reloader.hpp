#pragma once

// What SIGHUP and `admin reload` do. All files are read and checked on the caller's thread, and
// only then does the server get the result, in one call. Settings that need a restart are reported
// and left as they are.
//
// A reload never takes away a password or a room's `listed = false`, and never follows a file that
// has been emptied. It fails instead, and an operator who means it restarts the server.

#include <atomic>
#include <mutex>

#include "server/admin/ban_list.hpp"
#include "server/config/configuration.hpp"
#include "server/runtime/threads/job_thread.hpp"

namespace kirkwood::server {

/// What the operator is told when `Service::with_server` fails.
constexpr const char* kServerUnavailable =
    "the server is stuck, still starting, or short of memory";

struct ReloadOutcome {
  std::vector<std::string> changed;        ///< Settings, and "rooms".
  std::vector<std::string> needs_restart;  ///< Settings that differ from those at the start.
  std::vector<std::string> waiting_rooms;  ///< They take the new settings at their next round.
  std::vector<std::string> warnings;
  bool has_config_file = true;

  std::string text() const;
};

/// Reads the settings and their files again, and hands them to a running server: all of them, or
/// none if any is wrong. For any thread but the service's own, except where it says so.
class Reloader {
 public:
  /// Also told of each new set of settings.
  using Follower = std::function<void(const ServerSettings&)>;

  Reloader(const Configuration& started, ConfigurationSource source, Service& service,
           BanList& bans, Follower follower);

  /// Logs its outcome.
  sim::Result<ReloadOutcome> reload();
  /// On a thread of its own. Any thread may ask, and none waits.
  void reload_soon();

  bool last_succeeded() const { return last_succeeded_; }
  /// Empty for none.
  std::string admin_token() const;
  /// Held during a reload, and by whoever else changes the bans.
  std::mutex& change_mutex() { return change_mutex_; }

 private:
  sim::Result<ReloadOutcome> try_reload();
  sim::Result<std::string> read_token() const;

  const ConfigurationSource source_;
  Service& service_;
  BanList& bans_;
  const Follower follower_;
  const Settings started_;
  const std::optional<std::filesystem::path> token_file_;

  std::mutex change_mutex_;
  Configuration current_;  ///< Under that.

  mutable std::mutex token_mutex_;
  std::string token_;
  std::atomic<bool> last_succeeded_{true};
  std::atomic<bool> requested_{false};
  JobThread thread_{"kirkwood-reload"};  ///< Last, so that it ends first.
};

}  // namespace kirkwood::server
