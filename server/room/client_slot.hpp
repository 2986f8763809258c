#pragma once

#include "protocol/replication/replicator.hpp"
#include "server/room/client_mailbox.hpp"
#include "server/room/input_buffer.hpp"

namespace kirkwood::server {

/// One of a client's players, as the world will know them.
struct Applicant {
  sim::Name name;
  sim::TokenHash token;
};

/// What the host tells a room about a client that it hands over.
struct Arrival {
  protocol::ProtocolVersion version;
  protocol::Sealer sealer;  ///< The host must not use its own copy again.
  protocol::Path path;
  std::vector<Applicant> players;  ///< None for a spectator.
  /// Its address as the limits count it. None if they are lifted: then it neither gives way nor is
  /// given way to.
  std::optional<protocol::Ip> origin;
  bool needs_held_seats = false;  ///< The server is too busy for newcomers.
  bool was_kept_waiting = false;  ///< It has been sent wait notices.
};

/// All that a room keeps for one client. Apart from the mailbox, only the thread that ticks the
/// room can reach it.
struct ClientSlot : Arrival {
  ClientSlot(Arrival arrival, const sim::Capacities& capacities)
      : Arrival(std::move(arrival)),
        replicator(capacities, version),
        inputs(players.size()),
        seats(players.size()) {}

  protocol::Replicator replicator;
  std::vector<InputBuffer> inputs;
  sim::BoundedList<sim::SeatId> seats;
  protocol::Choices choices;  ///< From its newest report.
  sim::Tick silent_ticks = 0;
  sim::Tick idle_ticks = 0;  ///< Since any of its controls last moved.
  bool leaving = false;      ///< It has said goodbye.

  ClientMailbox mailbox;
};

}  // namespace kirkwood::server
