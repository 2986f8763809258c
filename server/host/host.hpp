#pragma once

#include <map>
#include <unordered_map>

#include "server/host/cookies.hpp"
#include "server/host/peer.hpp"

namespace kirkwood::server {

/// The server's front door: answers handshakes, opens datagrams, and passes clients and their
/// reports to rooms. It owns no socket, thread or clock, and belongs to one thread. It allocates
/// only for a client that has proved its address, and then only until that client is in a room.
class Host {
 public:
  Host(HostSettings settings, Facilities facilities);

  /// Takes any bytes. Afterwards, `run_due` is due within kHousekeeping unless the host is `idle`.
  void receive(protocol::Bytes datagram, const protocol::Path& from, protocol::Time now);

  /// Ends connections and rooms that are over. Returns when to call again: kNever when idle.
  protocol::Time run_due(protocol::Time now);
  static constexpr protocol::Time kHousekeeping = std::chrono::milliseconds(50);

  /// Refuses newcomers and closes every room. Keep running the host and the workers until
  /// `rooms` is 0; only then may the host be destroyed while a worker runs.
  void shut_down() { shutting_down_ = true; }

  bool idle() const { return peers_.empty() && lobby_.size() == 0; }
  std::size_t rooms() const { return lobby_.size(); }
  Status status() const { return {!shutting_down_, lobby_.size(), lobby_.statuses()}; }
  /// Those in the handshake or just closed included.
  std::size_t connections() const { return peers_.size(); }
  /// Null if there is none.
  const Room* room(const std::string& name) { return lobby_.find(name); }

 private:
  // handshakes.cpp
  void receive_hello(const protocol::Hello& hello, const protocol::Path& from, protocol::Time now);
  void exchange_keys(const protocol::Hello& hello, const Cookies::Claim& claim,
                     const protocol::Path& from, AddressLimits::Usage& usage, protocol::Time now);
  void refuse(const protocol::Hello& hello, const protocol::Path& from, protocol::Reason reason);

  // joins.cpp
  void receive_join(Peer& peer, const wire::Join& join, protocol::Time now);
  std::optional<Rejection> check_password(Peer& peer, protocol::Time now) const;
  void link_to_room(Peer& peer);
  void follow_link(Peer& peer, protocol::Time now);
  void close(Peer& peer, Rejection farewell, protocol::Time now);

  // host.cpp
  bool receive_sealed(protocol::Bytes datagram, const protocol::Path& from, protocol::Time now);
  void follow_address(Peer& peer, const std::optional<protocol::Cookie>& cookie,
                      protocol::Bytes datagram, const protocol::Path& from, protocol::Time now);
  void send_goodbye(Peer& peer);

  const HostSettings settings_;
  const Facilities facilities_;
  Cookies cookies_;
  AddressLimits limits_;
  /// A key exchange takes a fifth of a millisecond of this thread.
  protocol::TokenBucket key_exchanges_{200, 500};
  std::unordered_map<std::uint32_t, Peer> peers_;     ///< By connection id.
  std::map<Cookies::Claim, std::uint32_t> by_claim_;  ///< For hellos that come again.
  Lobby lobby_;
  bool shutting_down_ = false;
  protocol::Builder builder_{1024};
};

}  // namespace kirkwood::server
