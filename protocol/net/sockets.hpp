#pragma once

// What Asio cannot do with sockets. sockets.cpp and one file for each system define it. A
// descriptor is an `int` everywhere, since Windows' handles fit in one.

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/net/address.hpp"
#include "sim/base/function_ref.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::protocol {

/// The game's socket. It learns which local address each datagram was sent to, and replies from
/// that one, which Asio's own sockets cannot do. Asio only waits on it.
class UdpSocket final : public Transport {
 public:
  /// An empty `address` means all of them: IPv4 and IPv6, or IPv4 alone on a host without IPv6.
  /// Port 0 picks a free one.
  static sim::Result<std::unique_ptr<UdpSocket>> open(const std::string& address,
                                                      std::uint16_t port);
  ~UdpSocket() override;

  int descriptor() const { return descriptor_; }
  bool is_ipv6() const { return ipv6_; }
  Address local_address() const;
  void allow_broadcasts() const;

  /// What to tell the operator if the kernel gave smaller buffers than were asked for.
  std::optional<std::string> buffer_warning() const;
  /// On any thread: datagrams that the kernel dropped before they were read, and that it refused
  /// to send.
  std::uint64_t receive_drops() const;
  std::uint64_t send_errors() const { return send_errors_; }

  void send(const Path& path, Bytes datagram) override;
  void send_all(std::span<const AddressedDatagram> datagrams) override;

  /// Hands over a batch of the datagrams that are waiting; an oversized one is cut to one byte over
  /// the limit. For one thread; never blocks or allocates.
  /// Returns whether more may be waiting.
  bool receive_all(sim::FunctionRef<void(std::span<const AddressedDatagram>)> use);
  /// The same, one datagram at a time.
  bool receive(sim::FunctionRef<void(Bytes, const Path&)> use) {
    return receive_all([&](std::span<const AddressedDatagram> batch) {
      for (const AddressedDatagram& each : batch) use(each.datagram, *each.path);
    });
  }

 private:
  struct Batch;
  UdpSocket(int descriptor, bool ipv6);

  int descriptor_;
  bool ipv6_;
  std::atomic<std::uint64_t> send_errors_{0};
  std::unique_ptr<Batch> batch_;
};

/// Before binding a TCP socket: lets it have a port that a stopped server has just left, though not
/// one that is in use, and lets no other program take the port from it.
void prepare_listener(int descriptor);

/// Two connected sockets, with which one thread can wake another. Throws if it cannot have them.
std::array<int, 2> open_socket_pair();

/// How much of what was written to a TCP socket has not yet been put on the network. Windows cannot
/// tell, so there it is 0.
std::size_t unsent_bytes(int descriptor);

/// The addresses of a name, or of a numeric address, in the system's order of preference. There is
/// at least one. Blocks while a name is looked up.
sim::Result<std::vector<Address>> look_up_host(const std::string& host, std::uint16_t port);

/// The machine's addresses on the networks that are up, other than loopback and link-local ones.
std::vector<Ip> outward_ips();
/// The first address of each of those networks, which is usually its gateway's.
std::vector<Ip> gateway_ips();
/// The IPv4 broadcast addresses of those networks.
std::vector<Ip> broadcast_ips();

}  // namespace kirkwood::protocol
