#pragma once

// Agones runs game servers on Kubernetes, and hands a ready one to each match. A server talks to it
// over HTTP, through a sidecar in the same Pod. The sidecar only queues a request for a new state,
// and forgets it if it restarts, so the server reads the state and asks until that shows the
// change.

#include <optional>
#include <set>
#include <string>

#include "protocol/net/time.hpp"
#include "server/config/configuration.hpp"
#include "server/http/http_client.hpp"
#include "sim/os/timed_thread.hpp"

namespace kirkwood::server {

/// Tells the sidecar how a service is doing, twice a second from a thread of its own, and stops the
/// service once its allocation is over. Whatever fails is tried again.
class Agones {
 public:
  Agones(Service& service, const AgonesSettings& settings);

  /// Once the service has stopped and its recordings are closed.
  void report_shutdown();

 private:
  void report();
  void follow_state(const std::string& state);
  void stop_if_over();

  /// Agones' name for the server's state, or none if the sidecar doesn't tell.
  std::optional<std::string> read_state();
  /// Posts to `path`, unless the sidecar queued the same request a moment ago.
  void request_state(const std::string& path);
  bool post(const std::string& path);
  /// The body of a successful reply.
  std::optional<std::string> call(HttpMethod method, const std::string& path);
  void note_failure(const std::string& path, const std::string& cause);

  Service& service_;
  const AgonesSettings settings_;
  std::set<std::string> failing_;  ///< Paths, each logged once.
  std::string last_state_;
  std::string queued_path_;
  protocol::Time queued_at_{};
  std::optional<protocol::Time> allocated_at_;
  bool over_ = false;
  std::atomic<bool> stopped_{false};
  os::TimedThread thread_;
};

}  // namespace kirkwood::server
