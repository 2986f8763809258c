#pragma once

#include <optional>

#include "server/shell/service.hpp"
#include "server/shell/timed_thread.hpp"

namespace kirkwood::server {

struct AgonesSettings {
  std::uint16_t port = 9358;  ///< Of the sidecar's REST API, on loopback.
  /// How long an allocated server waits for its first client.
  protocol::Time patience = std::chrono::seconds(120);
};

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
  bool reachable_ = true;
  bool ready_ = false;
  std::optional<protocol::Time> allocated_at_;
  bool over_ = false;
  std::atomic<bool> stopped_{false};
  TimedThread thread_;
};

}  // namespace kirkwood::server
