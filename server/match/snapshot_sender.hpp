#pragma once

#include "server/match/client_slot.hpp"
#include "sim/base/job_system.hpp"

namespace kirkwood::server {

/// Writes and sends the snapshots of a room's clients. Writing one only reads the world, so a room
/// that has several threads shares its clients among them. The datagrams still leave from the
/// room's own thread, in the clients' order. Only making it allocates.
class SnapshotSender {
 public:
  /// `jobs` may be null.
  SnapshotSender(protocol::Transport& transport, sim::JobSystem* jobs, std::size_t most_clients);

  /// The tracker must have been prepared.
  void send(protocol::ChangeTracker& tracker, std::span<ClientSlot* const> clients);

 private:
  /// One client's datagrams.
  struct Written {
    std::size_t count = 0;
    std::array<std::size_t, protocol::kMaxDatagramsPerSnapshot> sizes{};
    std::array<protocol::DatagramBuffer, protocol::kMaxDatagramsPerSnapshot> datagrams{};
  };

  void write_in_parts(const protocol::ChangeTracker& tracker, std::span<ClientSlot* const> clients);

  protocol::Transport& transport_;
  sim::JobSystem* jobs_;
  // Empty without jobs:
  std::vector<protocol::Builder> builders_;  ///< By part.
  std::vector<Written> written_;             ///< By client.
};

}  // namespace kirkwood::server
