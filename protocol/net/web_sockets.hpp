#pragma once

// The transport for browsers: each of the protocol's datagrams is one binary WebSocket message.
// One thread of its own does all the reading and writing. Other threads only put datagrams in a
// ring and take them from another, so no peer can make them wait.

#include <atomic>
#include <functional>
#include <memory>
#include <string>

#include "protocol/net/address.hpp"
#include "protocol/net/time.hpp"
#include "sim/base/function_ref.hpp"

namespace kirkwood::protocol {

/// A TCP connection whose HTTP request asked for a WebSocket, and has not been answered.
struct WebSocketUpgrade {
  int descriptor = -1;
  bool ipv6 = false;
  Address remote;   ///< The client's own, even if a proxy stands between.
  std::string key;  ///< Sec-WebSocket-Key
  /// Kept until the connection closes, so that its giver can count them.
  std::shared_ptr<void> lease;
};

/// Any number of WebSockets, as their server or their client. Every method but `receive` is for
/// any thread.
class WebSockets final : public Transport {
 public:
  /// A connection is closed when either direction has had no message for this long,
  static constexpr Time kIdleLimit = std::chrono::seconds(15);
  /// when a message is text or is longer than a datagram, or when messages and pings come faster
  /// than this. The burst allows for all that TCP delivers after a stall.
  static constexpr double kMessagesPerSecond = 240;
  static constexpr double kMessageBurst = 1200;
  /// Reading pauses beyond this.
  static constexpr std::size_t kBytesPerSecond = std::size_t{128} * 1024;
  /// While more than this is waiting to be sent, datagrams are skipped. The protocol mends that as
  /// it does any loss, with newer state.
  static constexpr std::size_t kMostUnsentBytes = 2400;

  struct Arrival {
    Path from;
    Bytes bytes;
    /// Only for one made by `connect`: it has closed, and the bytes are text that says why.
    bool closed;
  };

  struct Totals {
    std::atomic<std::uint64_t> open{0};
    std::atomic<std::uint64_t> skipped_datagrams{0};  ///< In either direction.
    std::atomic<std::uint64_t> closed_at_limits{0};
  };

  /// `on_arrival` is called on its thread when there is something new to `receive`.
  explicit WebSockets(std::function<void()> on_arrival);
  ~WebSockets() override;

  /// Takes the descriptor.
  void accept(WebSocketUpgrade upgrade);
  /// Returns the path to send to, which can be done at once. `host` is for the Host header.
  Path connect(const Address& server, std::string host);
  void close(const Path& path);

  void send(const Path& path, Bytes datagram) override;
  /// Hands over what has arrived. For one thread; never blocks or allocates.
  void receive(sim::FunctionRef<void(const Arrival&)> use);

  /// Gives what has been sent a moment to leave, and ends the thread.
  void stop();

  const Totals& totals() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace kirkwood::protocol
