#pragma once

#include "protocol/net/time.hpp"
#include "protocol/session/session.hpp"

namespace kirkwood::client {

/// Decides when a session needs a new socket, and to which of the server's addresses. It owns no
/// socket or clock.
///
/// A session that is connecting goes round the addresses until one answers. One that is
/// reconnecting goes round even a single address, since our own address may be what changed.
class AddressChoice {
 public:
  static constexpr protocol::Time kConnectPatience = std::chrono::seconds(1);
  static constexpr protocol::Time kReconnectPatience = std::chrono::seconds(2);

  /// Starts with address 0 of `count`, which is at least one.
  AddressChoice(std::size_t count, protocol::Time now) : count_(count), quiet_since_(now) {}

  std::size_t index() const { return index_; }

  /// The current socket received a datagram.
  void note_heard(protocol::Time now);
  /// It could not be opened, or reported an error such as an ICMP message.
  void note_error() { failed_ = true; }

  /// Whether to replace the socket, which may be unopened, by one to the new `index`.
  bool move_on(protocol::SessionState state, bool answered, bool open, protocol::Time now);

 private:
  bool spent(protocol::SessionState state, bool answered, bool open, protocol::Time now) const;

  std::size_t count_;
  std::size_t index_ = 0;
  protocol::Time quiet_since_;
  protocol::Time opened_at_ = quiet_since_;
  bool heard_ = false;
  bool failed_ = false;
};

}  // namespace kirkwood::client
