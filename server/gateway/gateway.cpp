#include "server/gateway/gateway.hpp"

#include "protocol/secure/noise.hpp"

namespace kirkwood::server {
namespace {

using protocol::Bytes;
using protocol::Hello;
using protocol::Path;
using protocol::Reason;
using protocol::Time;

/// Connections that are not in a room, beyond those that the rooms could hold.
constexpr std::size_t kSparePeers = 4096;
/// From the key exchange to the join, and of silence while the client waits for its match.
constexpr Time kJoinLimit = std::chrono::seconds(10);
/// Long enough for a client on a slow, lossy link to hear why it was closed.
constexpr Time kLinger = std::chrono::seconds(3);
/// A page of the list costs as much of a client's allowance as this many more reports.
constexpr double kPageCost = 3;

}  // namespace

Gateway::Gateway(const ServerSettings& settings, protocol::Transport& transport, Counters& counters,
                 const BanCheck& ban_on, PeerHandler& handler)
    : settings_(settings),
      transport_(transport),
      counters_(counters),
      ban_on_(ban_on),
      handler_(handler),
      limits_(settings.max_clients_per_address) {}

void Gateway::receive(Bytes datagram, const Path& from, Time now) noexcept {
  const auto hello = protocol::read_layout<protocol::Hello>(datagram);
  try {
    if (hello && hello->magic == protocol::Hello().magic) return receive_hello(*hello, from, now);
    if (!receive_sealed(datagram, from, now)) ++counters_.malformed_datagrams;
  } catch (const std::bad_alloc&) {
    ++counters_.memory_shortages;  // As if it were lost: a hello or a join is repeated.
  }
}

// With hundreds of clients, all that is kept of one has left the cache since its last report. Each
// pass here asks for what the next one reads, for every client at once, so that the waits overlap.
void Gateway::receive_all(std::span<const protocol::AddressedDatagram> datagrams,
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

void Gateway::refuse(const Hello& hello, const Path& from, Reason reason) {
  counters_.count_refusal(cause_of(reason));
  const protocol::Refusal refusal{.echo = protocol::echo_of(hello.ephemeral),
                                  .reason = static_cast<std::uint8_t>(reason)};
  transport_.send(from, protocol::to_bytes(refusal));
}

void Gateway::receive_hello(const Hello& hello, const Path& from, Time now) {
  if (!protocol::offers_our_version(hello)) return refuse(hello, from, Reason::OtherVersion);
  if (shutting_down_ && settings_.restarts) return;  // The next start will answer.
  if (shutting_down_) return refuse(hello, from, Reason::ShuttingDown);
  // The cookie covers all that the key exchange reads, so a damaged hello only earns a challenge.
  const Cookies::Claim claim =
      Cookies::claim(from.remote, protocol::to_bytes(hello).first(offsetof(Hello, cookie)));
  if (!cookies_.proves(hello.cookie, claim, now)) {
    const protocol::Challenge challenge{.echo = protocol::echo_of(hello.ephemeral),
                                        .cookie = cookies_.make(claim, now)};
    return transport_.send(from, protocol::to_bytes(challenge));
  }

  if (const auto known = by_claim_.find(claim); known != by_claim_.end()) {
    return transport_.send(from, protocol::to_bytes(peers_.at(known->second).accept));
  }
  if (key_exchanges_.available(now) < 1) {
    ++counters_.limited_datagrams;  // The client tries again.
    return;
  }
  const std::size_t most_peers = settings_.most_clients() + kSparePeers;
  AddressLimits::Usage* usage =
      peers_.size() < most_peers ? limits_.usage(from.remote.ip, now) : nullptr;
  if (usage == nullptr) return refuse(hello, from, Reason::Full);
  if (!limits_.allow_handshake(*usage, now)) return refuse(hello, from, Reason::TooManyAttempts);
  key_exchanges_.spend(1, now);
  exchange_keys(hello, claim, from, *usage, now);
}

void Gateway::exchange_keys(const Hello& hello, const Cookies::Claim& claim, const Path& from,
                            AddressLimits::Usage& usage, Time now) {
  std::uint32_t id = protocol::random_u32();
  while (peers_.contains(id)) ++id;
  const protocol::AcceptPayload payload{protocol::kProtocolVersion, id};
  ++counters_.key_exchanges;
  const std::optional<protocol::NoiseOutcome> keys = protocol::noise_respond(
      hello.opening(), settings_.key, protocol::KeyPair::generate(), protocol::to_bytes(payload));
  if (!keys) {
    ++counters_.malformed_datagrams;
    return;
  }
  protocol::Accept accept{.echo = protocol::echo_of(hello.ephemeral)};
  std::copy(keys->bytes.begin(), keys->bytes.end(), accept.noise.begin());
  peers_.emplace(id, Peer{.opener = protocol::Opener(keys->client_to_server),
                          .path = from,
                          .sealer = protocol::Sealer(keys->server_to_client, id),
                          .id = id,
                          .claim = claim,
                          .handshake_hash = keys->handshake_hash,
                          .accept = accept,
                          .usage = &usage,
                          .expires = now + kJoinLimit});
  ++usage.clients;
  by_claim_.emplace(claim, id);
  transport_.send(from, protocol::to_bytes(accept));
}

Peer* Gateway::find_peer(std::uint32_t id) {
  if (Peer* const peer = recent_peers_.find(id)) return peer;
  const auto found = peers_.find(id);
  if (found == peers_.end()) return nullptr;
  recent_peers_.remember(id, found->second);
  return &found->second;
}

bool Gateway::receive_sealed(Bytes datagram, const Path& from, Time now) {
  const auto header = protocol::read_layout<protocol::SealedHeader>(datagram);
  Peer* const found = header ? find_peer(header->connection) : nullptr;
  if (found == nullptr) return false;
  Peer& peer = *found;
  if (peer.datagrams.available(now) < 1) {
    ++counters_.limited_datagrams;
    return true;
  }
  protocol::DatagramBuffer buffer;
  const std::optional<protocol::Opened> opened = peer.opener.open(datagram, buffer);
  if (!opened) return false;
  peer.datagrams.spend(1, now);  // Only now, or a stranger could use up a client's allowance.
  const auto* packed = protocol::verified_root<wire::Report>(opened->plain);
  if (packed == nullptr) return false;

  if (opened->newest) follow_address(peer, protocol::read_cookie(*packed), datagram, from, now);
  if (peer.state != Peer::State::InMatch) receive_request(peer, *packed, now);
  const bool has_news = peer.state == Peer::State::InMatch
                            ? !peer.known_seated || peer.mailbox->departure() != nullptr
                            : peer.state == Peer::State::Entering && !shutting_down_;
  if (has_news) handler_.advance(peer, now);

  const auto deliver = [&](Delivery& delivery) {
    delivery.path = peer.path;
    delivery.arrived = now;
    delivery.newest = opened->newest;
    protocol::read_report(*packed, delivery.report);
  };
  if (peer.state == Peer::State::InMatch && !peer.mailbox->deliveries().push_with(deliver)) {
    ++counters_.limited_datagrams;
  }
  if (peer.state == Peer::State::Closed) send_goodbye(peer);
  return true;
}

void Gateway::receive_request(Peer& peer, const wire::Report& report, Time now) {
  if (peer.state == Peer::State::Accepted && report.join() != nullptr) {
    peer.only_listed = false;
    sim::Result<protocol::JoinRequest> join = protocol::read_join(*report.join());
    if (!join) return close(peer, {Reason::BadRequest, join.error().message}, now);
    if (shutting_down_) return close(peer, settings_.shutdown_reason(), now);
    handler_.on_join(peer, std::move(*join), now);
    peer.state = Peer::State::Entering;
  }
  if (peer.state == Peer::State::Accepted && (report.list() != nullptr || report.leave()))
    peer.only_listed = true;
  if (peer.state == Peer::State::Accepted && report.list() != nullptr) {
    peer.expires = now + kJoinLimit;
    peer.datagrams.spend(kPageCost, now);
    handler_.on_list(peer, protocol::read_list_request(*report.list()), now);
  }
  if (peer.state == Peer::State::Entering) peer.expires = now + kJoinLimit;
  if (report.leave() && peer.state != Peer::State::Closed) close(peer, Reason::Left, now);
}

// A datagram that opens may still have been copied and sent from a false address, or be meant to
// aim our snapshots at someone else. So a new address has to prove itself as the first one did.
void Gateway::follow_address(Peer& peer, const std::optional<protocol::Cookie>& cookie,
                             Bytes datagram, const Path& from, Time now) {
  const auto claim = [&] { return Cookies::claim(from.remote, peer.handshake_hash); };
  const bool same_way = from.remote == peer.path.remote && from.web_socket == peer.path.web_socket;
  if (same_way || (cookie && cookies_.proves(*cookie, claim(), now))) {
    if (same_way || !ban_on_({from.remote.ip})) peer.path = from;
    return;
  }
  const protocol::Challenge challenge{.echo = protocol::echo_of(datagram.last(protocol::kTagBytes)),
                                      .cookie = cookies_.make(claim(), now)};
  transport_.send(from, protocol::to_bytes(challenge));
}

void Gateway::send(Peer& peer, Bytes plain) {
  protocol::DatagramBuffer buffer;
  transport_.send(peer.path, peer.sealer.seal(plain, buffer));
}

void Gateway::send_goodbye(Peer& peer) {
  send(peer, peer.farewell.write(builder_));
}

void Gateway::close(Peer& peer, const Farewell& farewell, Time now) noexcept {
  handler_.on_close(peer, farewell, now);
  peer.farewell = farewell;
  if (peer.mailbox) peer.sealer = peer.mailbox->departure()->sealer;
  peer.mailbox.reset();
  --std::exchange(peer.usage, nullptr)->clients;
  peer.state = Peer::State::Closed;
  peer.expires = now + kLinger;
}

void Gateway::run_due(Time now) noexcept {
  for (auto each = peers_.begin(); each != peers_.end();) {
    Peer& peer = each->second;
    if (peer.state == Peer::State::InMatch ||
        (peer.state == Peer::State::Entering && !shutting_down_))
      handler_.advance(peer, now);
    const bool waiting = peer.state == Peer::State::Accepted || peer.state == Peer::State::Entering;
    if (waiting && (shutting_down_ || now >= peer.expires)) {
      close(peer, shutting_down_ ? settings_.shutdown_reason() : Reason::TimedOut, now);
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
}

}  // namespace kirkwood::server
