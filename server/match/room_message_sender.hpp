#pragma once

// Room messages travel on each client's reliable stream, beside the snapshots. State such as the
// pings has a revision number, and a client that is behind is sent only the newest. Chat and
// notices are sent once, as they come.

#include <span>
#include <vector>

#include "protocol/view/room.hpp"
#include "server/match/client_slot.hpp"
#include "server/match/plan.hpp"

namespace kirkwood::server {

/// Tells a room's clients what is no part of its match: the room's settings, who owns it, pings,
/// votes and chat. Only making it allocates.
class RoomMessageSender {
 public:
  /// `builder` is working space, which it may clear in any call.
  RoomMessageSender(const MatchPlan& plan, const sim::World& world, protocol::Builder& builder);

  /// Sets one field of what the clients are told of the room's people.
  template <class Value>
  void set(Value protocol::People::*field, const Value& value) {
    if (people_.*field == value) return;
    people_.*field = value;
    ++people_revision_;
  }
  void set_replay_link(const protocol::ReplayLink& link);
  void set_report_interval(std::uint8_t ticks) { report_interval_ = ticks; }
  /// Sends what the client has not been told yet. What finds no room is tried at the next call.
  void bring_up_to_date(ClientSlot& client);

  /// A line that finds a client's stream far behind is lost to that client.
  void notify(ClientSlot& client, std::string_view text);
  void tell_result(ClientSlot& client, const protocol::ChatText& text);
  /// Passes the speaker's request on to those who may hear it, or says that it comes too soon.
  void relay_chat(ClientSlot& speaker, std::span<ClientSlot* const> clients);

 private:
  const sim::World& world_;
  protocol::Builder& builder_;
  std::vector<std::uint8_t> facts_;  ///< As a message.
  protocol::People people_;
  std::uint32_t people_revision_ = 1;
  protocol::ReplayLink replay_link_;
  std::uint32_t replay_link_revision_ = 0;
  std::uint8_t report_interval_ = 1;
  ChatLimit chat_limit_;
};

}  // namespace kirkwood::server
