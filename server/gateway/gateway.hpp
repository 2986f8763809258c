#pragma once

// Every datagram that reaches the server comes here first. The gateway keeps a `Peer` for each
// connection and takes it through the handshake. What the peer then asks for is its handler's
// business. Once that has given it to a match, the gateway decrypts its reports and posts them
// there, and the match sends its own snapshots.

#include <map>
#include <unordered_map>

#include "protocol/wire/listing.hpp"
#include "server/counters.hpp"
#include "server/gateway/ban_check.hpp"
#include "server/gateway/peer.hpp"
#include "server/gateway/recent_peers.hpp"
#include "server/room/settings.hpp"

namespace kirkwood::server {

class PeerHandler {
 public:
  virtual ~PeerHandler() = default;

  // If one of these two runs out of memory, the client repeats its request.
  /// The peer is Entering afterwards.
  virtual void on_join(Peer& peer, protocol::JoinRequest join, protocol::Time now) = 0;
  virtual void on_list(Peer& peer, const protocol::ListRequest& request, protocol::Time now) = 0;

  /// For a peer that is Entering or InMatch: in each `run_due`, and when it may have news.
  virtual void advance(Peer& peer, protocol::Time now) noexcept = 0;
  virtual void on_close(Peer& peer, const Farewell& farewell, protocol::Time now) noexcept = 0;
};

/// It allocates only for a client that has proved its address.
class Gateway {
 public:
  Gateway(const ServerSettings& settings, protocol::Transport& transport, Counters& counters,
          const BanCheck& ban_on, PeerHandler& handler);

  /// Takes any bytes.
  void receive(protocol::Bytes datagram, const protocol::Path& from, protocol::Time now) noexcept;
  /// The same for each in turn, at less cost.
  void receive_all(std::span<const protocol::AddressedDatagram> datagrams,
                   protocol::Time now) noexcept;
  /// Ends connections that are over.
  void run_due(protocol::Time now) noexcept;

  /// Not to a peer that is InMatch.
  void send(Peer& peer, protocol::Bytes plain);
  /// One that is InMatch must have departed. It hears the goodbye when it next sends something.
  void close(Peer& peer, const Farewell& farewell, protocol::Time now) noexcept;
  /// From now on it refuses all who are not in a match.
  void shut_down() { shutting_down_ = true; }
  bool is_shutting_down() const { return shutting_down_; }

  /// Those in the handshake or just closed included.
  std::size_t connections() const { return peers_.size(); }

 private:
  void receive_hello(const protocol::Hello& hello, const protocol::Path& from, protocol::Time now);
  void exchange_keys(const protocol::Hello& hello, const Cookies::Claim& claim,
                     const protocol::Path& from, AddressLimits::Usage& usage, protocol::Time now);
  void refuse(const protocol::Hello& hello, const protocol::Path& from, protocol::Reason reason);

  Peer* find_peer(std::uint32_t id);
  bool receive_sealed(protocol::Bytes datagram, const protocol::Path& from, protocol::Time now);
  void receive_request(Peer& peer, const wire::Report& report, protocol::Time now);
  void follow_address(Peer& peer, const std::optional<protocol::Cookie>& cookie,
                      protocol::Bytes datagram, const protocol::Path& from, protocol::Time now);
  void send_goodbye(Peer& peer);

  const ServerSettings& settings_;
  protocol::Transport& transport_;
  Counters& counters_;
  const BanCheck& ban_on_;
  PeerHandler& handler_;

  Cookies cookies_;
  AddressLimits limits_;
  /// A key exchange takes a fifth of a millisecond of this thread.
  protocol::TokenBucket key_exchanges_{200, 500};
  std::unordered_map<std::uint32_t, Peer> peers_;  ///< By their ids.
  RecentPeers recent_peers_;
  std::map<Cookies::Claim, std::uint32_t> by_claim_;  ///< For hellos that come again.
  bool shutting_down_ = false;
  protocol::Builder builder_{2048};
};

}  // namespace kirkwood::server
