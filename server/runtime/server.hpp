#pragma once

// Every datagram that reaches the server comes here first. The host keeps a `Peer` for each
// connection, takes it through the handshake and the join, and asks the `RoomManager` for its room.
// After that it decrypts the client's reports and posts them to that room, which sends its own
// snapshots.

#include <map>
#include <unordered_map>

#include "server/gateway/cookies.hpp"
#include "server/gateway/recent_peers.hpp"
#include "server/host/room_manager.hpp"

namespace kirkwood::server {

/// Owns no socket, thread or clock, and belongs to one thread. It allocates only for a client that
/// has proved its address, and then only until that client is in a room. If memory runs out, that
/// client is refused and the others notice nothing.
class Server {
 public:
  Server(ServerSettings settings, Facilities facilities);

  /// Takes any bytes. Afterwards, `run_due` is due within kHousekeeping unless the host is `idle`.
  void receive(protocol::Bytes datagram, const protocol::Path& from, protocol::Time now) noexcept;
  /// The same for each in turn, at less cost.
  void receive_all(std::span<const protocol::AddressedDatagram> datagrams,
                   protocol::Time now) noexcept;

  /// Ends connections and rooms that are over. Returns when to call again: kNever when idle.
  protocol::Time run_due(protocol::Time now) noexcept;
  static constexpr protocol::Time kHousekeeping = std::chrono::milliseconds(50);

  /// Keeps all who join waiting until `resume`, which opens the rooms of those matches.
  void await_saved_matches() { room_manager_.await_saved_matches(); }
  void resume(std::vector<std::shared_ptr<SavedMatch>> matches) noexcept {
    if (!shutting_down_) room_manager_.resume(std::move(matches), true);
  }

  /// Refuses newcomers and closes every room. Keep running the host and the workers until
  /// `rooms` is 0; only then may the host be destroyed while a worker runs.
  void shut_down() { shutting_down_ = true; }

  /// See `ServerSettings::replay_site`.
  void set_replay_site(std::string site) { settings_.replay_site = std::move(site); }

  // For the operator. Any of these may throw for lack of memory. Afterwards, `run_due` is due.

  /// Those whom a room has seated, by room and name.
  std::vector<PlayerStatus> players() const;
  /// Sends the client of that player away, with `words`. None if there is no such player.
  std::optional<PlayerStatus> kick(std::uint32_t id, std::string_view words);
  /// Sends away everyone whom `Facilities::ban_on` names, and returns them.
  std::vector<PlayerStatus> expel_banned(protocol::Time now);
  /// A notice in one room or in all. Returns how many it reaches, or none if there is no such room.
  std::optional<std::size_t> say(const protocol::ChatText& text,
                                 const std::optional<std::string>& room);
  /// Takes the live ones of these settings. Returns the rooms that wait for a break to follow them.
  std::vector<std::string> reload(ServerSettings fresh);
  RoomManager& room_manager() { return room_manager_; }

  const ServerSettings& settings() const { return settings_; }
  bool idle() const { return peers_.empty() && room_manager_.size() == 0; }
  std::size_t rooms() const { return room_manager_.size(); }
  Status status() const;
  /// Clients that a room has seated, spectators included, other than any from `address`.
  std::size_t clients_apart_from(const protocol::Address& address) const;
  /// Those in the handshake or just closed included.
  std::size_t connections() const { return peers_.size(); }
  /// Null if there is none.
  Match* room(const std::string& name) const { return room_manager_.find(name); }
  /// The room that the client at this address is in, or null.
  Match* room_of(const protocol::Address& address) const;

 private:
  // handshakes.cpp
  void receive_hello(const protocol::Hello& hello, const protocol::Path& from, protocol::Time now);
  void exchange_keys(const protocol::Hello& hello, const Cookies::Claim& claim,
                     const protocol::Path& from, AddressLimits::Usage& usage, protocol::Time now);
  void refuse(const protocol::Hello& hello, const protocol::Path& from, protocol::Reason reason);

  // joins.cpp
  void receive_join(Peer& peer, const wire::Join& join, protocol::Time now);
  void advance(Peer& peer, protocol::Time now) noexcept;
  void enter_room(Peer& peer, protocol::Time now);
  void hand_to_room(Peer& peer, protocol::Time now);
  void send_wait_notice(Peer& peer, const char* reason, protocol::Time now);
  void read_mailbox(Peer& peer, protocol::Time now) noexcept;
  void close(Peer& peer, const Rejection& farewell, protocol::Time now) noexcept;

  void read_connection_stats(Peer& peer) const;

  // access.cpp
  std::optional<Rejection> check_bans(const Peer& peer) const;
  std::optional<Rejection> check_password(Peer& peer, const std::optional<protocol::Key>& proof,
                                          protocol::Time now) const;
  /// `entry` is null if the room is not open.
  std::optional<Rejection> check_room_access(Peer& peer, const RoomEntry* entry,
                                             protocol::Time now) const;
  /// All of the above, as the peer is handed to its room. Earlier checks only spare the server
  /// work, since the answer may change while a client waits.
  std::optional<Rejection> check_entry(Peer& peer, protocol::Time now) const;
  void receive_list_request(Peer& peer, const protocol::ListRequest& request, protocol::Time now);
  const protocol::Listing& listing(protocol::Time now);

  // host.cpp
  Peer* find_peer(std::uint32_t id);
  bool receive_sealed(protocol::Bytes datagram, const protocol::Path& from, protocol::Time now);
  void follow_address(Peer& peer, const std::optional<protocol::Cookie>& cookie,
                      protocol::Bytes datagram, const protocol::Path& from, protocol::Time now);
  void send_sealed(Peer& peer, protocol::Bytes plain);
  void send_goodbye(Peer& peer);

  ServerSettings settings_;
  const Facilities facilities_;
  Cookies cookies_;
  AddressLimits limits_;
  /// A key exchange takes a fifth of a millisecond of this thread.
  protocol::TokenBucket key_exchanges_{200, 500};
  std::unordered_map<std::uint32_t, Peer> peers_;  ///< By connection id.
  RecentPeers recent_peers_;
  std::map<Cookies::Claim, std::uint32_t> by_claim_;  ///< For hellos that come again.
  RoomManager room_manager_;
  protocol::Listing listing_;
  protocol::Time listing_expires_ = protocol::Time::min();
  bool shutting_down_ = false;
  /// It starts anywhere among the six-digit numbers, so that an id from before a restart is
  /// unlikely to name someone else.
  std::uint32_t next_player_id_ = 100'000 + protocol::random_u32() % 800'000;
  protocol::Builder builder_{2048};
};

}  // namespace kirkwood::server
