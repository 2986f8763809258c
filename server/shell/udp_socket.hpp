#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "protocol/net/address.hpp"
#include "sim/base/function_ref.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

/// The game's socket. It learns which local address each datagram was sent to, and replies from
/// that one, which Asio's own sockets cannot do. Asio only waits on it.
class UdpSocket final : public protocol::Transport {
 public:
  /// An empty `address` means all of them: IPv4 and IPv6, or IPv4 alone on a host without IPv6.
  /// Port 0 picks a free one.
  static sim::Result<std::unique_ptr<UdpSocket>> open(const std::string& address,
                                                      std::uint16_t port);
  ~UdpSocket() override;

  int descriptor() const { return descriptor_; }
  protocol::Address local_address() const;

  /// What to tell the operator if the kernel gave smaller buffers than were asked for.
  std::optional<std::string> buffer_warning() const;
  /// On any thread: datagrams that the kernel dropped before they were read, and that it refused
  /// to send.
  std::uint64_t receive_drops() const;
  std::uint64_t send_errors() const { return send_errors_; }

  void send(const protocol::Path& path, protocol::Bytes datagram) override;

  /// Hands over a batch of the datagrams that are waiting; an oversized one is cut to one byte over
  /// the limit. For one thread; never blocks or allocates.
  /// Returns whether more may be waiting.
  bool receive(sim::FunctionRef<void(protocol::Bytes, const protocol::Path&)> use);

 private:
  struct Batch;
  UdpSocket(int descriptor, bool ipv6);

  int descriptor_;
  bool ipv6_;
  std::atomic<std::uint64_t> send_errors_{0};
  std::unique_ptr<Batch> batch_;
};

/// None unless `text` is a numeric IPv4 or IPv6 address.
std::optional<protocol::Ip> parse_ip(const std::string& text);

}  // namespace kirkwood::server
