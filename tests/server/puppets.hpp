#pragma once

// Both ends of the secure channel with nothing behind them, so that a test or a fuzzer can hold
// real keys and say what no real client or server would.

#include <vector>

#include "messages_generated.h"
#include "protocol/secure/channel.hpp"
#include "protocol/wire/report.hpp"
#include "server/runtime/server.hpp"

namespace kirkwood::tests {

using Packet = std::vector<std::uint8_t>;

inline Packet packet_of(protocol::Bytes bytes) {
  return {bytes.begin(), bytes.end()};
}

/// Whatever the handshake has agreed.
class PuppetChannel {
 public:
  bool connected() const { return sealer_.has_value(); }
  std::uint32_t connection() const { return connection_; }
  const protocol::Key& handshake_hash() const { return handshake_hash_; }

  /// Only once connected. What exceeds kMaxPlainBytes is cut off.
  Packet seal(protocol::Bytes plain);
  std::optional<Packet> open(protocol::Bytes datagram);

 protected:
  void connect(const protocol::Key& sending, const protocol::Key& receiving,
               const protocol::Key& handshake_hash, std::uint32_t connection);

 private:
  std::optional<protocol::Sealer> sealer_;
  std::optional<protocol::Opener> opener_;
  protocol::Key handshake_hash_{};
  std::uint32_t connection_ = 0;
};

class PuppetClient : public PuppetChannel {
 public:
  PuppetClient() { hello.ephemeral = ephemeral_.public_key; }

  /// Takes a challenge's cookie into `hello`, an accept's keys, and notes a refusal or goodbye.
  void hear(protocol::Bytes datagram);
  Packet seal_join(protocol::JoinRequest join, const std::string& password = "");
  Packet seal_report(const protocol::Report& report);

  protocol::Hello hello;
  std::uint16_t version = 0;  ///< As the server chose.
  std::size_t snapshots = 0;
  std::optional<protocol::Reason> farewell;

 private:
  protocol::KeyPair ephemeral_ = protocol::KeyPair::generate();
};

class PuppetServer : public PuppetChannel {
 public:
  /// Agrees keys without asking for a cookie.
  protocol::Accept accept(const protocol::Hello& hello,
                          std::uint16_t version = protocol::kProtocolVersion);

  protocol::KeyPair key = protocol::KeyPair::generate();
};

/// A snapshot that carries one segment of the stream and nothing else.
Packet segment_snapshot(std::uint32_t tick, std::uint16_t number, protocol::Bytes bytes);

/// A real host and worker on a fake clock, with no network: what they send piles up in `sent`.
class BareServer final : private protocol::Transport {
 public:
  struct Sent {
    protocol::Address to;
    Packet bytes;
  };

  explicit BareServer(server::ServerSettings settings);

  void receive(protocol::Bytes datagram, const protocol::Address& from);
  void run_ticks(std::size_t ticks);
  /// Runs the server once, that much later.
  void skip(protocol::Time duration);

  /// Hands `client` what was sent to `address`, and forgets all that was sent.
  void deliver(PuppetClient& client, const protocol::Address& address);
  /// Says hello twice: for the cookie, and with it.
  PuppetClient connect(const protocol::Address& address, PuppetClient client = {});

  protocol::Time now = std::chrono::hours(1);
  std::vector<Sent> sent;
  server::Counters counters;
  server::Scheduler scheduler;
  server::Archive archive;
  server::Server host;

 private:
  void send(const protocol::Path& path, protocol::Bytes datagram) override;
};

}  // namespace kirkwood::tests
