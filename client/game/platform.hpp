#pragma once

// All that a game needs from the system that it runs on: something to poll it, a way to a server,
// and a port for guests. client/desktop/ makes these from threads and UDP sockets.

#include <functional>
#include <memory>

#include "client/net/host_port.hpp"
#include "client/updates/driver.hpp"
#include "protocol/session/session.hpp"

namespace kirkwood::client {

/// Carries one session's datagrams to a server and back. Any of them may be lost.
class ServerChannel {
 public:
  /// Called between polls, and a poll follows.
  using Receiver = std::function<void(protocol::Bytes datagram, protocol::Time now)>;

  /// How long to wait between calls of `open`.
  static constexpr protocol::Time kOpenPollInterval = std::chrono::milliseconds(20);

  virtual ~ServerChannel() = default;

  /// Whether the server has been found, or why it cannot be. Call it until it is one or the other.
  virtual sim::Result<bool> open(protocol::Time now) = 0;
  /// Before each update of the session: makes a new connection if that seems to need one.
  virtual void follow(protocol::SessionState state, bool answered, protocol::Time now) = 0;
  virtual void send(protocol::Bytes datagram) = 0;
  /// What has gone wrong since the last datagram came, or empty.
  virtual std::string trouble() const = 0;
};

struct Hosting {
  std::string bind;                             ///< Empty for all of the machine's addresses.
  std::uint16_t port = protocol::kDefaultPort;  ///< 0 picks a free one.
  sim::Count max_players = 16;                  ///< Those at this screen included.
};

/// Where guests reach a hosted game, or servers answer a search.
class GuestPort : public protocol::Transport {
 public:
  /// Called between polls, and a poll follows.
  using Receiver =
      std::function<void(protocol::Bytes datagram, const protocol::Path& from, protocol::Time now)>;

  /// Within a poll, or after the last. Until it has a receiver, datagrams wait; an empty one ends
  /// the receiving.
  virtual void receive_with(Receiver receiver) = 0;

  /// To that port of every machine on the local networks.
  virtual void broadcast(std::uint16_t port, protocol::Bytes datagram) = 0;

  virtual std::uint16_t port() const = 0;
  /// What guests can type to join, such as "192.0.2.1:7777", the likeliest first.
  virtual std::vector<std::string> addresses() const = 0;
};

/// A driver that also polls when a datagram has come. It must outlive its channels and ports.
class NetworkDriver : public Driver {
 public:
  virtual std::unique_ptr<ServerChannel> connect(const HostPort& server,
                                                 ServerChannel::Receiver receiver) = 0;
  virtual sim::Result<std::unique_ptr<GuestPort>> listen(const Hosting& hosting) = 0;
};

/// It must outlive its drivers. All of them go by one clock.
class Platform {
 public:
  virtual ~Platform() = default;

  /// On any thread. If it gets a thread of its own, that has this name.
  virtual std::unique_ptr<Driver> make_driver(const char* name) = 0;
  virtual std::unique_ptr<NetworkDriver> make_network_driver() = 0;
};

}  // namespace kirkwood::client
