// From agreed keys into a room, and out again.

#include "server/log.hpp"
#include "server/match/memory.hpp"
#include "server/runtime/server.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;
using protocol::Time;
using State = RoomEntry::State;

/// A client that waits longer than this for its room is told why.
constexpr Time kQuietWait = std::chrono::seconds(2);
/// Long enough for a client on a slow, lossy link to hear why it was closed.
constexpr Time kLinger = std::chrono::seconds(3);

/// Of a peer that has been seated, by the names that are in use.
std::string describe(const Peer& peer) {
  std::string text = about_room(peer.room->name);
  for (const sim::Name& name : peer.mailbox->names()) text += sim::in_quotes(name.view()) + " ";
  return text + (peer.join.names.empty() ? "a spectator at " : "at ") + peer.path.remote.text();
}

LogLine line_about(const Peer& peer, const char* event, std::string message,
                   const char* reason = "") {
  LogLine line{.event = event,
               .message = std::move(message),
               .room = peer.room ? peer.room->name : peer.join.room,
               .address = ip_text(peer.path.remote.ip),
               .reason = reason};
  if (!peer.join.names.empty()) {
    line.player = peer.join_logged ? peer.mailbox->names()[0].view() : peer.join.names[0];
  }
  if (peer.join_logged) line.id = peer.first_id;
  return line;
}

}  // namespace

void Server::receive_join(Peer& peer, const wire::Join& join, Time now) {
  sim::Result<protocol::JoinRequest> request = protocol::read_join(join);
  if (!request) return close(peer, {Reason::BadRequest, request.error().message}, now);
  peer.join = std::move(*request);
  peer.only_listed = false;
  std::optional<Rejection> rejection = check_bans(peer);
  if (!rejection) rejection = check_password(peer, peer.join.password_proof, now);
  if (!rejection && shutting_down_) rejection = Rejection{room_manager_.shutdown_reason()};
  if (rejection) return close(peer, *rejection, now);
  peer.state = Peer::State::Entering;
  peer.next_notice = now + kQuietWait;
}

void Server::advance(Peer& peer, Time now) noexcept {
  try {
    if (peer.state == Peer::State::Entering && !shutting_down_) enter_room(peer, now);
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;
    close(peer, Rejection::for_memory(), now);
  }
  if (peer.state == Peer::State::InRoom) read_mailbox(peer, now);
}

void Server::enter_room(Peer& peer, Time now) {
  if (peer.room == nullptr) {
    // One who only makes a room is told that the name is taken, whatever its password.
    if (peer.join.intent != protocol::Intent::Make) {
      const std::shared_ptr<RoomEntry> named = room_manager_.entry_named(peer.join.room);
      if (const auto rejection = check_room_access(peer, named.get(), now))
        return close(peer, *rejection, now);
    }
    const auto entered = room_manager_.enter(peer.join, *peer.usage, now);
    if (!entered) return close(peer, entered.error(), now);
    peer.room = *entered;
  }
  if (peer.room == nullptr) {
    return send_wait_notice(peer, "the server is looking for matches to resume", now);
  }
  RoomEntry& entry = *peer.room;
  room_manager_.follow(entry, now);
  if (entry.failed_to_resume() || entry.farewell.reason() == Reason::Remade) {
    peer.room.reset();  // Another room takes its name.
  } else if (entry.state == State::Closed) {
    close(peer, entry.farewell, now);
  } else if (!entry.is_ready()) {
    send_wait_notice(peer, entry.match ? "the match is being resumed" : "the room is being made",
                     now);
  } else if (entry.held_by_layout) {
    send_wait_notice(peer, kLayingOut, now);
  } else {
    hand_to_room(peer, now);
  }
}

void Server::send_wait_notice(Peer& peer, const char* reason, Time now) {
  if (now < peer.next_notice) return;
  peer.next_notice = now + kWaitNoticeInterval;
  send_sealed(peer, protocol::write_wait_notice(builder_, reason));
}

void Server::hand_to_room(Peer& peer, Time now) {
  Match& room = *peer.room->room;
  if (!room.can_admit()) return;  // The next call tries again.
  if (const auto rejection = check_entry(peer, now)) return close(peer, *rejection, now);
  if (client_bytes(room.capacities()) + room_manager_.memory_left_by_client() >
      facilities_.free_memory()) {
    ++facilities_.counters.memory_shortages;
    return close(peer, Rejection::for_memory(), now);
  }
  Arrival arrival{peer.sealer, peer.path};
  for (const std::string& name : peer.join.names) {
    arrival.players.push_back(
        {sim::Name::from(name), protocol::token_hash(peer.join.token, arrival.players.size())});
  }
  if (!limits_.lifted()) arrival.origin = peer.usage->origin;
  // A room's first visitor was let in when the room was.
  if (room.gauges().crowded && room.gauges().clients + room.gauges().players > 0 &&
      now >= peer.room->relieved_until) {
    arrival.closed_to_newcomers = kTooBusy;
  }
  if (peer.room->access.awaits_password())
    arrival.closed_to_newcomers = "this room is locked until one of its players is back";
  if (room_manager_.draining()) {
    arrival.closed_to_newcomers = kDraining;
    arrival.reason_for_newcomers = room_manager_.shutdown_reason();
  }
  peer.mailbox = room.admit(std::move(arrival), settings_.motd);
  peer.state = Peer::State::InRoom;
}

void Server::read_mailbox(Peer& peer, Time now) noexcept {
  const Departure* departure = peer.mailbox->departure();  // First, so that no seating is missed.
  if (peer.mailbox->seated() && !peer.join_logged) {
    peer.join_logged = true;
    if (RoomAccess& access = peer.room->access; access.awaits_password())
      access.password = std::move(peer.join.room_password);
    ++facilities_.counters.joins;
    peer.first_id = next_player_id_;
    next_player_id_ += std::max<std::size_t>(1, peer.mailbox->names().size());
    log(LogLevel::Info, [&] { return line_about(peer, "joined", describe(peer) + " joined"); });
  }
  if (departure == nullptr) return;
  peer.sealer = departure->sealer;
  if (departure->detail == std::string_view(kTooBusy)) ++facilities_.counters.overload_refusals;
  if (departure->reason == Reason::Removed) peer.room->access.keep_out(peer.join.token);
  std::optional<Cause> cause;
  if (departure->detail == peer.mailbox->expulsion()) {
    cause = peer.expelled_for;
  } else if (departure->detail == std::string_view(kDraining)) {
    cause = Cause::Draining;
  } else if (peer.room->state == RoomEntry::State::Closed &&
             peer.room->farewell.reason() == departure->reason) {
    cause = peer.room->farewell.cause();
  }
  close(peer, {departure->reason, departure->detail, cause}, now);
}

void Server::read_connection_stats(Peer& peer) const {
  peer.mailbox->connection_stats().pop([&](const ConnectionStats& report) {
    const std::uint32_t settled = report.settled - peer.stats.settled;
    const std::uint32_t lost = report.lost - peer.stats.lost;
    peer.stats = report;
    if (settled == 0) return;
    constexpr float kWeightOfASecond = 0.2F;
    peer.loss += (static_cast<float>(lost) / settled - peer.loss) * kWeightOfASecond;
    facilities_.counters.settled_datagrams += settled;
    facilities_.counters.lost_datagrams += lost;
    if (report.round_trip.count() > 0) facilities_.counters.round_trip.add(report.round_trip);
  });
}

void Server::close(Peer& peer, const Rejection& farewell, Time now) noexcept {
  const auto why = [&] { return protocol::explain(farewell.reason(), farewell.detail()); };
  const bool timed_out = farewell.reason() == Reason::TimedOut;
  const char* cause = name_of(farewell.cause());
  if (peer.join_logged) {
    log(LogLevel::Info,
        [&] { return line_about(peer, "left", describe(peer) + " is gone: " + why(), cause); });
  } else if (!peer.only_listed || farewell.reason() == Reason::WrongPassword) {
    facilities_.counters.count_refusal(farewell.cause());
    log(timed_out ? LogLevel::Debug : LogLevel::Info, [&] {
      return line_about(peer, "refused", "refused " + peer.path.remote.text() + ": " + why(),
                        cause);
    });
  }
  peer.farewell = farewell;
  if (peer.room) RoomManager::leave(*peer.room, *peer.usage, peer.join_logged && timed_out, now);
  peer.room.reset();
  --peer.usage->clients;
  peer.usage = nullptr;
  peer.mailbox.reset();
  peer.state = Peer::State::Closed;
  peer.expires = now + kLinger;
}

}  // namespace kirkwood::server
