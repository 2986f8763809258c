// From agreed keys into a room, and out again.

#include "server/host/host.hpp"
#include "server/log.hpp"
#include "server/room/memory.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;
using protocol::Time;

/// A client that waits longer than this for its room is told why.
constexpr Time kQuietWait = std::chrono::seconds(2);
/// Long enough for a client on a slow, lossy link to hear why it was closed.
constexpr Time kLinger = std::chrono::seconds(3);

/// Of a peer that has been seated, by the names that are in use.
std::string describe(const Peer& peer) {
  std::string text = "room " + sim::in_quotes(peer.room->name) + ": ";
  for (const sim::Name& name : peer.mailbox->names()) text += sim::in_quotes(name.view()) + " ";
  return text + (peer.join.names.empty() ? "a spectator at " : "at ") + peer.path.remote.text();
}

}  // namespace

void Host::receive_join(Peer& peer, const wire::Join& join, Time now) {
  sim::Result<protocol::JoinRequest> request = protocol::read_join(join);
  if (!request) return close(peer, {Reason::BadRequest, request.error().message}, now);
  peer.join = std::move(*request);
  peer.only_listed = false;
  std::optional<Rejection> rejection = check_password(peer, peer.join.password_proof, now);
  if (!rejection && shutting_down_) rejection = Rejection{lobby_.shutdown_reason()};
  if (rejection) return close(peer, *rejection, now);
  peer.state = Peer::State::Entering;
  peer.next_notice = now + kQuietWait;
}

void Host::advance(Peer& peer, Time now) noexcept {
  try {
    if (peer.state == Peer::State::Entering && !shutting_down_) enter_room(peer, now);
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;
    close(peer, Rejection::for_memory(), now);
  }
  if (peer.state == Peer::State::InRoom) read_mailbox(peer, now);
}

void Host::enter_room(Peer& peer, Time now) {
  using State = RoomEntry::State;
  if (peer.room == nullptr) {
    if (const auto rejection = check_door(peer, now)) return close(peer, *rejection, now);
    const auto entered = lobby_.enter(peer.join, *peer.usage, now);
    if (!entered) return close(peer, entered.error(), now);
    peer.room = *entered;
  }
  if (peer.room == nullptr) {
    return send_wait_notice(peer, "the server is looking for matches to resume", now);
  }
  RoomEntry& entry = *peer.room;
  lobby_.follow(entry, now);
  if (entry.failed_to_resume() || entry.farewell.reason() == Reason::Remade) {
    peer.room.reset();  // Another room takes its name.
  } else if (entry.state == State::Closed) {
    close(peer, entry.farewell, now);
  } else if (!entry.is_ready()) {
    send_wait_notice(peer, entry.match ? "the match is being resumed" : "the room is being made",
                     now);
  } else if (entry.held_by_layout) {
    send_wait_notice(peer, "the next level is being laid out", now);
  } else {
    hand_to_room(peer, now);
  }
}

void Host::send_wait_notice(Peer& peer, const char* reason, Time now) {
  if (now < peer.next_notice) return;
  peer.next_notice = now + kWaitNoticeInterval;
  peer.was_kept_waiting = true;
  send_sealed(peer, protocol::write_wait_notice(builder_, reason));
}

void Host::hand_to_room(Peer& peer, Time now) {
  Room& room = *peer.room->room;
  if (!room.can_admit()) return;  // The next call tries again.
  if (client_bytes(room.capacities()) + lobby_.memory_left_by_client() >
      facilities_.free_memory()) {
    ++facilities_.counters.memory_shortages;
    return close(peer, Rejection::for_memory(), now);
  }
  Arrival arrival{peer.version, peer.sealer, peer.path};
  for (const std::string& name : peer.join.names) {
    arrival.players.push_back(
        {sim::Name::from(name), protocol::token_hash(peer.join.token, arrival.players.size())});
  }
  arrival.was_kept_waiting = peer.was_kept_waiting;
  if (!limits_.lifted()) arrival.origin = peer.usage->origin;
  // A room's first visitor was let in when the room was.
  if (room.gauges().crowded && room.gauges().clients + room.gauges().players > 0 &&
      now >= peer.room->relieved_until) {
    arrival.closed_to_newcomers = kTooBusy;
  }
  if (const Door& door = peer.room->door; door.privacy.locked && door.password.empty())
    arrival.closed_to_newcomers = "this room is locked until one of its players is back";
  peer.mailbox = room.admit(std::move(arrival));
  peer.state = Peer::State::InRoom;
}

void Host::read_mailbox(Peer& peer, Time now) noexcept {
  const Departure* departure = peer.mailbox->departure();  // First, so that no seating is missed.
  if (peer.mailbox->seated() && !peer.announced) {
    peer.announced = true;
    if (Door& door = peer.room->door; door.privacy.locked && door.password.empty())
      door.password = std::move(peer.join.room_password);
    ++facilities_.counters.joins;
    log(LogLevel::Info, [&] { return describe(peer) + " joined"; });
  }
  if (departure == nullptr) return;
  peer.sealer = departure->sealer;
  if (departure->detail == std::string_view(kTooBusy)) ++facilities_.counters.overload_refusals;
  if (departure->reason == Reason::Removed) peer.room->door.keep_out(peer.join.token);
  close(peer, {departure->reason, departure->detail}, now);
}

void Host::close(Peer& peer, const Rejection& farewell, Time now) noexcept {
  const auto why = [&] { return protocol::explain(farewell.reason(), farewell.detail()); };
  const bool timed_out = farewell.reason() == Reason::TimedOut;
  if (peer.announced) {
    log(LogLevel::Info, [&] { return describe(peer) + " is gone: " + why(); });
  } else if (!peer.only_listed || farewell.reason() == Reason::WrongPassword) {
    ++facilities_.counters.refusals;
    log(timed_out ? LogLevel::Debug : LogLevel::Info,
        [&] { return "refused " + peer.path.remote.text() + ": " + why(); });
  }
  peer.farewell = farewell;
  if (peer.room) Lobby::leave(*peer.room, *peer.usage, peer.announced && timed_out, now);
  peer.room.reset();
  --peer.usage->clients;
  peer.usage = nullptr;
  peer.mailbox.reset();
  peer.state = Peer::State::Closed;
  peer.expires = now + kLinger;
}

}  // namespace kirkwood::server
