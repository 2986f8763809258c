#pragma once

#include <optional>
#include <set>
#include <string>

#include "server/config/configuration.hpp"
#include "server/shell/timed_thread.hpp"

namespace kirkwood::server {

/// Tells the Agones sidecar how a service is doing, twice a second from a thread of its own, and
/// stops the service once its allocation is over. Whatever fails is tried again.
class Agones {
 public:
  Agones(Service& service, const AgonesSettings& settings);

  /// Once the service has stopped and its recordings are closed.
  void report_shutdown();

 private:
  void report();
  bool post(const char* path);
  bool sidecar_says_allocated() const;

  Service& service_;
  const AgonesSettings settings_;
  std::set<std::string> failing_;  ///< Paths, each logged once.
  bool ready_ = false;
  std::optional<protocol::Time> allocated_at_;
  bool over_ = false;
  std::atomic<bool> stopped_{false};
  TimedThread thread_;
};

}  // namespace kirkwood::server
