#pragma once

#include <vector>

#include "protocol/replication/replicator.hpp"
#include "server/match/client_mailbox.hpp"
#include "server/match/input_buffer.hpp"
#include "server/room/chat.hpp"
#include "server/room/records.hpp"

namespace kirkwood::server {

/// What the main thread tells a match about a client that it hands over.
struct Arrival {
  protocol::Sealer sealer;  ///< The main thread must not use its own copy again.
  protocol::Path path;
  std::uint32_t connection = 0;  ///< The number that its place in the room has.
  /// None for a spectator. A new seat gets that name and team if it can.
  std::vector<SeatRecord> players;
  /// Its address as the limits count it. None if they are lifted: then it neither gives way nor is
  /// given way to.
  std::optional<protocol::Ip> origin;
  PlayerId player;  ///< Of its first seat. The others are that player's guests.
  sim::Pilot pilot = sim::Pilot::Person;
};

/// All that a match keeps for one client. Apart from the mailbox, only the thread that ticks the
/// match can reach it.
struct ClientSlot : Arrival {
  ClientSlot(Arrival arrival, const sim::Capacities& capacities)
      : Arrival(std::move(arrival)),
        inputs(players.size()),
        seats(players.size()),
        replicator(capacities) {}

  /// Starts to fetch what every tick reads.
  void prefetch() const { sim::prefetch_before(*this, chat); }

  std::vector<InputBuffer> inputs;
  sim::BoundedList<sim::SeatId> seats;
  protocol::Choices choices;  ///< From its newest report.
  sim::Tick silent_ticks = 0;
  sim::Tick idle_ticks = 0;  ///< Since it last moved a control, chose or asked for anything.
  bool leaving = false;      ///< It has said goodbye.
  std::uint32_t request_number = 0;  ///< Of its newest request.
  bool request_waits = false;        ///< That has yet to be carried out.

  /// The revisions of the room's messages that it has been sent; see `RoomMessageSender`.
  struct Told {
    bool facts = false;
    bool needed_on_other_side = false;
    std::uint32_t people = 0;
    std::uint32_t replay_link = 0;
    std::uint32_t request = 0;
    std::uint32_t report_interval = 1;
  } told;
  ChatAllowance chat;
  sim::Name spectator_name;
  protocol::Request request;
  protocol::ChatText greeting;

  protocol::Replicator replicator;
  ClientMailbox mailbox;
};

}  // namespace kirkwood::server
