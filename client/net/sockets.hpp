#pragma once

#include <functional>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

#include "client/net/address_choice.hpp"
#include "client/net/server_addresses.hpp"
#include "protocol/net/address.hpp"
#include "protocol/net/sockets.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::client {

/// Lets one thread sleep on any number of `SessionSocket`s, which it must outlive.
class SocketLoop {
 public:
  SocketLoop();
  ~SocketLoop();

  /// From now on, SIGINT and SIGTERM are counted and end a `wait`, rather than the process.
  void catch_stop_signals();
  int stop_signals() const;

  /// Sleeps until something arrives or `deadline`, which it may overshoot by a millisecond. Then
  /// hands a bounded number of datagrams to their receivers. Does not allocate.
  void wait(protocol::Time deadline);
  /// On any thread: ends the current `wait`, or else the next.
  void wake();
  /// From now on, `wait` calls `read` while another's socket has datagrams. At most one socket at a
  /// time, which must stay open until `unwatch`.
  void watch(const protocol::UdpSocket& socket, std::function<void()> read);
  void unwatch();

 private:
  friend class SessionSocket;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// The UDP socket or WebSocket of one session, replaced when `AddressChoice` says so. No error is
/// fatal: the session's own time limits decide when to give up. It allocates nothing during play.
class SessionSocket {
 public:
  /// Called from `SocketLoop::wait`; it must not destroy the socket or call `follow`.
  using Receiver = std::function<void(protocol::Bytes datagram, protocol::Time now)>;

  /// `server` must outlive it.
  SessionSocket(SocketLoop& loop, ServerAddresses& server, Receiver receiver, protocol::Time now);
  ~SessionSocket();
  SessionSocket(const SessionSocket&) = delete;
  SessionSocket& operator=(const SessionSocket&) = delete;

  /// Call before each `Session::update`.
  void follow(const protocol::Session& session, protocol::Time now) {
    follow(session.state(), session.answered(), now);
  }
  void follow(protocol::SessionState state, bool answered, protocol::Time now);

  /// Never blocks, and may lose the datagram.
  void send(protocol::Bytes datagram);

  const protocol::Address& address() const { return addresses_[choice_.index()]; }
  /// What IP and the transport add to each datagram. TCP's own acknowledgements are not counted.
  std::size_t header_bytes() const;
  /// The last error since a datagram arrived, as "127.0.0.1:7777: Connection refused", or empty.
  std::string trouble() const;

 private:
  friend class SocketLoop;
  class Opened;
  void open();
  void close();
  void take(protocol::Bytes datagram);
  void note_error(std::string error);

  SocketLoop& loop_;
  ServerAddresses& server_;
  std::vector<protocol::Address> addresses_;  ///< Those that `choice_` goes round.
  Receiver receiver_;
  AddressChoice choice_;
  std::shared_ptr<Opened> opened_;  ///< Shared with its pending receive. Null if opening failed.
  std::optional<protocol::Path> web_socket_;  ///< In place of `opened_`, until it closes.
  std::string error_;
  protocol::Address error_address_;
};

}  // namespace kirkwood::client
