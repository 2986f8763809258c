#pragma once

// The encrypted link under a `Session`. It sends a hello, echoes the server's cookie, agrees keys
// and asks to join, repeating each step until it is answered. From then on it decrypts snapshots
// and encrypts reports. docs/protocol.md has a worked handshake.

#include <optional>
#include <string>

#include "protocol/secure/channel.hpp"
#include "protocol/session/ending.hpp"
#include "protocol/wire/listing.hpp"
#include "protocol/wire/report.hpp"
#include "sim/base/function_ref.hpp"

namespace kirkwood::wire {
struct Snapshot;
enum class Reason : std::uint8_t;
}  // namespace kirkwood::wire

namespace kirkwood::protocol {

using SendDatagram = sim::FunctionRef<void(Bytes)>;

struct SessionOptions {
  JoinRequest join;  ///< Its `password_proof` and `identity` are filled in for each connection.
  std::string password;
  std::optional<Key> server_key;   ///< If given, no other server is told anything.
  bool blind = false;              ///< Acknowledges bodies and keeps none, for load tests.
  bool keeps_unpredicted = false;  ///< See `Session::unpredicted`.
  std::optional<Key> secret;  ///< The player's own. Each server is sent an identity made from it.
};

/// Why a connection is over.
struct Closure : Ending {
  bool may_retry = false;  ///< As after silence, or a restart of the server.
  bool refused = false;    ///< The server answered an attempt to join, and said no.
};

/// One attempt of a client to reach a server and stay connected: the handshake, the join, and then
/// sealing and opening. It allocates until the first snapshot, and while it is told to wait.
class Connection {
 public:
  struct Arrival {
    const wire::Snapshot& snapshot;  ///< Verified; valid until the next `receive`.
    bool after_gap;
  };

  enum class Purpose : std::uint8_t { Join, List };

  /// `options` must outlive it, and its join must have passed `check_join`. One that is made to
  /// list rooms sends nothing by itself after the handshake.
  Connection(const SessionOptions& options, Time now, Purpose purpose = Purpose::Join);

  /// Returns the datagram's snapshot if that is newer than all before it, and counts it as applied.
  std::optional<Arrival> receive(Bytes datagram, Time now);

  /// Repeats the step of the handshake that is due, and notices silence. Returns when to call
  /// again.
  Time update(Time now, SendDatagram send);

  /// Fills in the acknowledgements. Does nothing before the handshake is done.
  void send_report(Report& report, SendDatagram send);

  /// Once the handshake is done.
  void send_list_request(std::uint32_t number, ListPlace place, SendDatagram send);

  bool joined() const { return acks_.bits != 0; }
  /// Whether the handshake is done.
  bool has_keys() const { return sealer_.has_value(); }
  /// Whether a server has answered at all.
  bool answered() const { return answered_; }
  const std::optional<Closure>& closure() const { return closure_; }
  /// Why the server has no snapshots to send for now; empty unless it has said so since the last.
  const std::string& wait_reason() const { return wait_reason_; }

 private:
  Closure closure_for(wire::Reason reason, Ending ending) const;
  void receive_handshake(Bytes datagram, Time now);
  void receive_refusal(const Refusal& refusal);
  void accept(const Accept& accept, Time now);
  void progress(Time now);
  std::optional<Arrival> receive_sealed(Bytes datagram, Time now);
  void send_sealed(Bytes plain, SendDatagram send);

  const SessionOptions& options_;
  Purpose purpose_;
  KeyPair ephemeral_ = KeyPair::generate();
  Hello hello_;
  bool answered_ = false;
  std::optional<Refusal> refusal_;  ///< The last one heard, if any.
  std::optional<Sealer> sealer_;
  std::optional<Opener> opener_;
  std::optional<Key> password_proof_;
  std::vector<std::uint8_t> join_;
  Acks acks_;
  std::string wait_reason_;

  /// Tags of the last reports, one of which a challenge to prove a new address must echo.
  std::array<Echo, 256> recent_tags_{};
  std::optional<Cookie> cookie_;
  int cookie_repeats_ = 0;

  Time last_heard_;
  Time next_send_;
  std::optional<Closure> closure_;
  Builder builder_{2048};
  DatagramBuffer plain_{};
};

}  // namespace kirkwood::protocol
