#include "tests/server/puppets.hpp"

namespace kirkwood::tests {

using protocol::Address;
using protocol::Bytes;
using protocol::Key;
using protocol::read_layout;

void PuppetChannel::connect(const Key& sending, const Key& receiving, const Key& handshake_hash,
                            std::uint32_t connection) {
  sealer_.emplace(sending, connection);
  opener_.emplace(receiving);
  handshake_hash_ = handshake_hash;
  connection_ = connection;
}

Packet PuppetChannel::seal(Bytes plain) {
  KIRKWOOD_ASSERT(sealer_.has_value());
  protocol::DatagramBuffer buffer;
  return packet_of(
      sealer_->seal(plain.first(std::min(plain.size(), protocol::kMaxPlainBytes)), buffer));
}

std::optional<Packet> PuppetChannel::open(Bytes datagram) {
  protocol::DatagramBuffer buffer;
  const auto opened = opener_ ? opener_->open(datagram, buffer) : std::nullopt;
  if (!opened) return std::nullopt;
  return packet_of(opened->plain);
}

void PuppetClient::hear(Bytes datagram) {
  if (const auto challenge = read_layout<protocol::Challenge>(datagram)) {
    hello.cookie = challenge->cookie;
  }
  if (const auto refusal = read_layout<protocol::Refusal>(datagram)) {
    farewell = static_cast<protocol::Reason>(refusal->reason);
  }
  if (const auto accept = read_layout<protocol::Accept>(datagram); accept && !connected()) {
    const auto keys = protocol::noise_finish(hello.opening(), ephemeral_, accept->noise);
    if (!keys) return;
    protocol::AcceptPayload payload;
    std::memcpy(&payload, keys->bytes.data(), sizeof payload);
    version = payload.version;
    connect(keys->client_to_server, keys->server_to_client, keys->handshake_hash,
            payload.connection);
  }
  if (const std::optional<Packet> plain = open(datagram)) {
    const auto* snapshot = protocol::verified_root<wire::Snapshot>(*plain);
    KIRKWOOD_ASSERT(snapshot != nullptr);
    if (snapshot->goodbye() == nullptr) {
      ++snapshots;
    } else {
      farewell = snapshot->goodbye()->reason();
    }
  }
}

Packet PuppetClient::seal_join(protocol::JoinRequest join, const std::string& password) {
  if (!password.empty()) join.password_proof = protocol::password_proof(password, handshake_hash());
  protocol::Builder builder;
  return seal(protocol::write_join(builder, join));
}

Packet PuppetClient::seal_report(const protocol::Report& report) {
  protocol::Builder builder;
  return seal(protocol::write_report(builder, report));
}

protocol::Accept PuppetServer::accept(const protocol::Hello& hello, std::uint16_t version) {
  const protocol::AcceptPayload payload{version, 1};
  const auto keys = protocol::noise_respond(hello.opening(), key, protocol::KeyPair::generate(),
                                            protocol::to_bytes(payload));
  KIRKWOOD_ASSERT(keys.has_value());
  connect(keys->server_to_client, keys->client_to_server, keys->handshake_hash, payload.connection);
  protocol::Accept accept{.echo = protocol::echo_of(hello.ephemeral)};
  std::copy(keys->bytes.begin(), keys->bytes.end(), accept.noise.begin());
  return accept;
}

Packet segment_snapshot(std::uint32_t tick, std::uint16_t number, Bytes bytes) {
  protocol::Builder builder(1024);
  const auto segment = wire::CreateSegment(builder, number, builder.numbers(bytes));
  const auto segments = builder.CreateVector(&segment, 1);
  wire::SnapshotBuilder snapshot(builder);
  snapshot.add_tick(tick);
  snapshot.add_segments(segments);
  return packet_of(builder.finish(snapshot.Finish()));
}

BareServer::BareServer(server::ServerSettings settings)
    : scheduler(1, settings.most_matches_alive(), counters, [](std::size_t /*worker*/) {}),
      archive([] {}),
      host(std::move(settings), {*this, scheduler, archive, counters}) {
  host.run_due(now);
}

void BareServer::send(const protocol::Path& path, Bytes datagram) {
  KIRKWOOD_ASSERT(datagram.size() <= protocol::kMaxDatagramBytes);
  sent.push_back({path.remote, packet_of(datagram)});
}

void BareServer::receive(Bytes datagram, const Address& from) {
  host.receive(datagram, {from}, now);
}

void BareServer::skip(protocol::Time duration) {
  now += duration;
  scheduler.run_all_due([this] { return now; });
  if (!host.idle()) host.run_due(now);
}

void BareServer::run_ticks(std::size_t ticks) {
  for (; ticks > 0; --ticks) skip(protocol::duration_of_ticks(1) + protocol::Time(1));
}

void BareServer::deliver(PuppetClient& client, const Address& address) {
  for (const Sent& each : std::exchange(sent, {})) {
    if (each.to == address) client.hear(each.bytes);
  }
}

PuppetClient BareServer::connect(const Address& address, PuppetClient client) {
  for (int round = 0; round < 2; ++round) {
    receive(protocol::to_bytes(client.hello), address);
    deliver(client, address);
  }
  return client;
}

}  // namespace kirkwood::tests
