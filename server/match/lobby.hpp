#pragma once

#include "server/match/clients.hpp"
#include "server/match/match_mailbox.hpp"
#include "server/match/room_message_sender.hpp"

namespace kirkwood::server {

/// The part of a tick that is for a match's people rather than its world: what they choose, say and
/// ask for, and what they are told of each other. Only making it allocates.
class Lobby {
 public:
  Lobby(const MatchPlan& plan, const sim::World& world, protocol::Builder& builder,
        MatchMailbox& mailbox)
      : world_(world), mailbox_(mailbox), sender_(plan, world, builder) {}

  void greet(ClientSlot& client) { sender_.notify(client, client.greeting.view()); }
  /// Once a tick, before the step.
  void update(const Clients& clients, Seating& seating);
  void ask_for_reports_every(std::uint8_t ticks) { sender_.set_report_interval(ticks); }
  /// Before each snapshot.
  void bring_up_to_date(ClientSlot& client) { sender_.bring_up_to_date(client); }

 private:
  using List = std::span<ClientSlot* const>;

  void pass_on_messages(List clients);
  void settle_choices(List clients, const ClientSlot* owner, Seating& seating);
  void list_spectators(List clients);
  void measure_connections(List clients);

  const sim::World& world_;
  MatchMailbox& mailbox_;
  std::uint64_t listed_revision_ = 0;  ///< Of the clients.
  RoomMessageSender sender_;
};

}  // namespace kirkwood::server
