// From a stranger's hello to agreed keys.

#include "server/runtime/server.hpp"

namespace kirkwood::server {
namespace {

using protocol::Hello;
using protocol::Path;
using protocol::Reason;
using protocol::Time;

/// Connections that are not in a room, beyond those that the rooms could hold.
constexpr std::size_t kSparePeers = 4096;

}  // namespace

void Server::refuse(const Hello& hello, const Path& from, Reason reason) {
  facilities_.counters.count_refusal(cause_of(reason));
  const protocol::Refusal refusal{.echo = protocol::echo_of(hello.ephemeral),
                                  .reason = static_cast<std::uint8_t>(reason)};
  facilities_.transport.send(from, protocol::to_bytes(refusal));
}

void Server::receive_hello(const Hello& hello, const Path& from, Time now) {
  if (!protocol::offers_our_version(hello)) return refuse(hello, from, Reason::OtherVersion);
  if (shutting_down_ && settings_.restarts) return;  // The next start will answer.
  if (shutting_down_) return refuse(hello, from, Reason::ShuttingDown);
  // The cookie covers all that the key exchange reads, so a damaged hello only earns a challenge.
  const Cookies::Claim claim =
      Cookies::claim(from.remote, protocol::to_bytes(hello).first(offsetof(Hello, cookie)));
  if (!cookies_.proves(hello.cookie, claim, now)) {
    const protocol::Challenge challenge{.echo = protocol::echo_of(hello.ephemeral),
                                        .cookie = cookies_.make(claim, now)};
    return facilities_.transport.send(from, protocol::to_bytes(challenge));
  }

  if (const auto known = by_claim_.find(claim); known != by_claim_.end()) {
    return facilities_.transport.send(from, protocol::to_bytes(peers_.at(known->second).accept));
  }
  if (key_exchanges_.available(now) < 1) {
    ++facilities_.counters.limited_datagrams;  // The client tries again.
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

void Server::exchange_keys(const Hello& hello, const Cookies::Claim& claim, const Path& from,
                           AddressLimits::Usage& usage, Time now) {
  std::uint32_t id = protocol::random_u32();
  while (peers_.contains(id)) ++id;
  const protocol::AcceptPayload payload{protocol::kProtocolVersion, id};
  ++facilities_.counters.key_exchanges;
  const std::optional<protocol::NoiseOutcome> keys = protocol::noise_respond(
      hello.opening(), settings_.key, protocol::KeyPair::generate(), protocol::to_bytes(payload));
  if (!keys) {
    ++facilities_.counters.malformed_datagrams;
    return;
  }
  protocol::Accept accept{.echo = protocol::echo_of(hello.ephemeral)};
  std::copy(keys->bytes.begin(), keys->bytes.end(), accept.noise.begin());
  peers_.emplace(id, Peer{.opener = protocol::Opener(keys->client_to_server),
                          .path = from,
                          .sealer = protocol::Sealer(keys->server_to_client, id),
                          .claim = claim,
                          .handshake_hash = keys->handshake_hash,
                          .accept = accept,
                          .usage = &usage,
                          .expires = now + kJoinLimit});
  ++usage.clients;
  by_claim_.emplace(claim, id);
  facilities_.transport.send(from, protocol::to_bytes(accept));
}

}  // namespace kirkwood::server
