#include "server/runtime/server.hpp"

#include <algorithm>

#include "sim/base/prefetch.hpp"

namespace kirkwood::server {

using protocol::Bytes;
using protocol::Path;
using protocol::Time;

Server::Server(ServerSettings settings, Facilities facilities)
    : settings_(std::move(settings)),
      facilities_(std::move(facilities)),
      limits_(settings_.max_clients_per_address),
      room_manager_(settings_, facilities_, limits_) {
  std::vector<std::shared_ptr<SavedMatch>> matches;
  for (Resumption& match : std::exchange(settings_.resumed, {})) {
    matches.push_back(saved_match_of(std::move(match)));
  }
  room_manager_.resume(std::move(matches), false);
}

Status Server::status() const {
  Status status = room_manager_.status();
  status.accepting = !shutting_down_ && !room_manager_.draining();
  status.draining = !shutting_down_ && room_manager_.draining();
  for (const auto& [id, peer] : peers_) {
    if (!peer.is_seated()) continue;
    const std::string& name = peer.room->room->name();
    const auto room = std::ranges::lower_bound(status.rooms, name, {}, &RoomStatus::name);
    if (room == status.rooms.end() || room->name != name) continue;
    for (const sim::Name& player : peer.mailbox->names()) room->names.emplace_back(player.view());
  }
  for (RoomStatus& room : status.rooms) std::ranges::sort(room.names);
  return status;
}

Match* Server::room_of(const protocol::Address& address) const {
  for (const auto& [id, peer] : peers_) {
    if (peer.state == Peer::State::InRoom && peer.path.remote == address)
      return peer.room->room.get();
  }
  return nullptr;
}

std::size_t Server::clients_apart_from(const protocol::Address& address) const {
  return std::ranges::count_if(peers_, [&](const auto& each) {
    return each.second.is_seated() && each.second.path.remote != address;
  });
}

void Server::receive(Bytes datagram, const Path& from, Time now) noexcept {
  const auto hello = protocol::read_layout<protocol::Hello>(datagram);
  try {
    if (hello && hello->magic == protocol::Hello().magic) return receive_hello(*hello, from, now);
    if (!receive_sealed(datagram, from, now)) ++facilities_.counters.malformed_datagrams;
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;  // As if it were lost: a hello or a join is repeated.
  }
}

// With hundreds of clients, all that is kept of one has left the cache since its last report. Each
// pass here asks for what the next one reads, for every client at once, so that the waits overlap.
void Server::receive_all(std::span<const protocol::AddressedDatagram> datagrams,
                         Time now) noexcept {
  const auto for_each_id = [&](auto use) {
    for (const protocol::AddressedDatagram& each : datagrams) {
      const auto header = protocol::read_layout<protocol::SealedHeader>(each.datagram);
      if (header) use(std::uint32_t{header->connection});
    }
  };
  const auto for_each_mailbox = [&](auto use) {
    for_each_id([&](std::uint32_t id) {
      const Peer* const peer = recent_peers_.find(id);
      if (peer != nullptr && peer->mailbox != nullptr) use(*peer->mailbox);
    });
  };
  for_each_id([&](std::uint32_t id) { recent_peers_.prefetch(id); });
  for_each_id([&](std::uint32_t id) {
    if (const Peer* const peer = recent_peers_.find(id)) peer->prefetch();
  });
  for_each_mailbox([](const ClientMailbox& mailbox) { sim::prefetch(mailbox); });
  for_each_mailbox([](const ClientMailbox& mailbox) { mailbox.deliveries().prefetch_next_free(); });
  for (const protocol::AddressedDatagram& each : datagrams) receive(each.datagram, *each.path, now);
}

Peer* Server::find_peer(std::uint32_t id) {
  if (Peer* const peer = recent_peers_.find(id)) return peer;
  const auto found = peers_.find(id);
  if (found == peers_.end()) return nullptr;
  recent_peers_.remember(id, found->second);
  return &found->second;
}

bool Server::receive_sealed(Bytes datagram, const Path& from, Time now) {
  const auto header = protocol::read_layout<protocol::SealedHeader>(datagram);
  Peer* const found = header ? find_peer(header->connection) : nullptr;
  if (found == nullptr) return false;
  Peer& peer = *found;
  if (peer.datagrams.available(now) < 1) {
    ++facilities_.counters.limited_datagrams;
    return true;
  }
  protocol::DatagramBuffer buffer;
  const std::optional<protocol::Opened> opened = peer.opener.open(datagram, buffer);
  if (!opened) return false;
  peer.datagrams.spend(1, now);  // Only now, or a stranger could use up a client's allowance.
  const auto* packed = protocol::verified_root<wire::Report>(opened->plain);
  if (packed == nullptr) return false;

  if (opened->newest) follow_address(peer, protocol::read_cookie(*packed), datagram, from, now);
  if (peer.state == Peer::State::Accepted && packed->join() != nullptr) {
    receive_join(peer, *packed->join(), now);
  }
  if (peer.state == Peer::State::Accepted) {
    if (packed->list() != nullptr)
      receive_list_request(peer, protocol::read_list_request(*packed->list()), now);
    if (packed->leave() && peer.state == Peer::State::Accepted) {
      peer.only_listed = true;
      close(peer, {protocol::Reason::Left}, now);
    }
  }
  if (peer.state == Peer::State::Entering) {
    peer.expires = now + kJoinLimit;
    if (packed->leave()) close(peer, {protocol::Reason::Left}, now);
  }
  advance(peer, now);
  const auto deliver = [&](Delivery& delivery) {
    delivery.path = peer.path;
    delivery.newest = opened->newest;
    protocol::read_report(*packed, delivery.report);
  };
  if (peer.state == Peer::State::InRoom && !peer.mailbox->deliveries().push_with(deliver)) {
    ++facilities_.counters.limited_datagrams;
  }
  if (peer.state == Peer::State::Closed) send_goodbye(peer);
  return true;
}

// A datagram that opens may still have been copied and sent from a false address, or be meant to
// aim our snapshots at someone else. So a new address has to prove itself as the first one did.
void Server::follow_address(Peer& peer, const std::optional<protocol::Cookie>& cookie,
                            Bytes datagram, const Path& from, Time now) {
  const auto claim = [&] { return Cookies::claim(from.remote, peer.handshake_hash); };
  const bool same_way = from.remote == peer.path.remote && from.web_socket == peer.path.web_socket;
  if (same_way || (cookie && cookies_.proves(*cookie, claim(), now))) {
    if (same_way || !facilities_.ban_on({from.remote.ip})) peer.path = from;
    return;
  }
  const protocol::Challenge challenge{.echo = protocol::echo_of(datagram.last(protocol::kTagBytes)),
                                      .cookie = cookies_.make(claim(), now)};
  facilities_.transport.send(from, protocol::to_bytes(challenge));
}

void Server::send_sealed(Peer& peer, Bytes plain) {
  protocol::DatagramBuffer buffer;
  facilities_.transport.send(peer.path, peer.sealer.seal(plain, buffer));
}

void Server::send_goodbye(Peer& peer) {
  send_sealed(peer,
              protocol::write_goodbye(builder_, peer.farewell.reason(), peer.farewell.detail()));
}

Time Server::run_due(Time now) noexcept {
  for (auto each = peers_.begin(); each != peers_.end();) {
    Peer& peer = each->second;
    advance(peer, now);
    if (peer.state == Peer::State::InRoom) read_connection_stats(peer);
    const bool waiting = peer.state == Peer::State::Accepted || peer.state == Peer::State::Entering;
    if (waiting && (shutting_down_ || now >= peer.expires)) {
      close(peer, {shutting_down_ ? room_manager_.shutdown_reason() : protocol::Reason::TimedOut},
            now);
      send_goodbye(peer);
    }
    if (peer.state == Peer::State::Closed && now >= peer.expires) {
      by_claim_.erase(peer.claim);
      recent_peers_.forget(each->first);
      each = peers_.erase(each);
    } else {
      ++each;
    }
  }
  room_manager_.tidy(shutting_down_, now);
  return idle() ? protocol::kNever : now + kHousekeeping;
}

}  // namespace kirkwood::server
