#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "protocol/replication/replicator.hpp"
#include "protocol/wire/farewell.hpp"
#include "server/room/handoff_queue.hpp"
#include "server/room/input_buffer.hpp"

namespace kirkwood::server {

/// A client that sends more reports than this between two ticks loses the rest.
constexpr std::size_t kMaxDeliveries = 16;

/// A report, with what the host knows of its datagram.
struct Delivery {
  protocol::Path path;      ///< The client's proven address.
  bool newest = false;      ///< It was not overtaken on the way.
  protocol::Report report;  ///< Last, since most of its room for inputs is never touched.
};

/// One of a client's players, as the world will know them.
struct Applicant {
  sim::Name name;
  sim::TokenHash token;
};

/// What the host and a room share of one client. The host makes it and hands it to the room. From
/// then until `closed`, the host touches only `deliveries` and the atomics; after that, the room
/// touches nothing.
struct Link {
  Link(const protocol::Sealer& client_sealer, const protocol::Path& client_path,
       std::vector<Applicant> client_players, const sim::Capacities& capacities)
      : sealer(client_sealer),
        path(client_path),
        players(std::move(client_players)),
        replicator(capacities),
        inputs(players.size()),
        seats(players.size()) {}

  std::atomic<bool> seated{false};
  std::atomic<bool> closed{false};
  HandoffQueue<Delivery, kMaxDeliveries> deliveries;

  protocol::Sealer sealer;
  protocol::Path path;
  const std::vector<Applicant> players;
  protocol::Replicator replicator;
  std::vector<InputBuffer> inputs;
  sim::BoundedList<sim::SeatId> seats;
  sim::Tick silent_ticks = 0;

  /// Why it was closed.
  protocol::Reason reason = protocol::Reason::Other;
  const char* detail = "";
};

}  // namespace kirkwood::server
