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

/// The detail of a refusal for lack of processor time.
constexpr const char* kTooBusy = "it is too busy to take anyone new";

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
        seats(players.size()),
        names(players.size()) {}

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
  sim::Tick idle_ticks = 0;  ///< Since any of its controls last moved.

  /// Its address as the limits count it. None if they are lifted: then it neither gives way nor is
  /// given way to.
  std::optional<protocol::Ip> origin;
  bool needs_held_seats = false;  ///< The server is too busy for newcomers.
  bool was_kept_waiting = false;  ///< It has been sent wait notices.
  /// The names that its players go by in the room. The host may read them once it is `seated`.
  std::vector<sim::Name> names;

  /// Why it was closed.
  protocol::Reason reason = protocol::Reason::Other;
  const char* detail = "";
};

}  // namespace kirkwood::server
