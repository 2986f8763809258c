#pragma once

// Agones runs game servers on Kubernetes, and hands a ready one to each match. A server talks to it
// over HTTP, through a sidecar in the same Pod. The sidecar only queues a request for a new state,
// and forgets it if it restarts, so the server reads the state and asks until that shows the
// change.

#include "server/config/configuration.hpp"
#include "server/ops/room_claims.hpp"
#include "server/ops/sidecar.hpp"
#include "sim/os/timed_thread.hpp"

namespace kirkwood::server {

/// Tells the sidecar how a service and its rooms are doing, twice a second from a thread of its
/// own, and stops the service once its allocations are over. Whatever fails is tried again.
class Agones {
 public:
  /// It is told, on that thread, where Agones has mapped the server's ports.
  using Follower = std::function<void(const PublicAddress&)>;

  Agones(Service& service, const AgonesSettings& settings, Follower follower);

  /// Once the service has stopped and its recordings are closed.
  void report_shutdown();

 private:
  void report();
  void follow(const GameServer& server);
  void report_rooms(const GameServer& server, const Status& status);
  void stop();
  /// Posts to `path`, unless the sidecar queued the same request a moment ago.
  void request_state(const std::string& path);

  Service& service_;
  const AgonesSettings settings_;
  const Follower follower_;
  Sidecar sidecar_{settings_.port};
  RoomClaims claims_{settings_.patience};
  GameServer last_seen_;
  std::string queued_path_;
  protocol::Time queued_at_{};
  std::optional<protocol::Time> allocated_at_;  ///< The last time.
  /// It has no room, and no allocation's players can be on their way.
  std::optional<protocol::Time> unused_since_;
  bool over_ = false;
  std::atomic<bool> stopped_{false};
  os::TimedThread thread_;
};

}  // namespace kirkwood::server
