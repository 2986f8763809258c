#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace kirkwood::protocol {

using Bytes = std::span<const std::uint8_t>;

/// An IPv6 address; IPv4 is held in its mapped form, ::ffff:a.b.c.d.
using Ip = std::array<std::uint8_t, 16>;

bool is_ipv4(const Ip& ip);
Ip ipv4(std::array<std::uint8_t, 4> parts);

/// None unless `text` is a numeric IPv4 or IPv6 address.
std::optional<Ip> parse_ip(const std::string& text);
/// In IPv6's shortest notation, also for a mapped IPv4 address.
std::string ipv6_text(const Ip& ip);

/// What limits and bans count as one address: an IPv4 address, or all of an IPv6 /64, which one
/// subscriber can choose from. An IPv6 address that stands for an IPv4 one gives that. One whose
/// /64 is shared by strangers, such as ::1 or a link-local one, stands alone.
Ip origin_of(Ip ip);
/// How many leading bits the addresses of that origin share: 64 or 128.
unsigned origin_prefix_bits(const Ip& origin);

struct Address {
  Ip ip{};
  std::uint16_t port = 0;
  std::uint32_t scope = 0;  ///< The interface of a link-local address.

  /// "192.0.2.1:7777" or "[2001:db8::1]:7777".
  std::string text() const;
  bool operator==(const Address&) const = default;
};

/// Where a datagram came from, and which of our addresses it was sent to. A reply must leave from
/// that address, or a NAT or a connected socket discards it.
struct Path {
  Address remote;
  Ip local{};  ///< All zeros if unknown.
  /// The transport: the number of the WebSocket that carries it, or 0 for UDP and memory.
  std::uint64_t web_socket = 0;
  bool operator==(const Path&) const = default;
};

struct AddressedDatagram {
  const Path* path = nullptr;
  Bytes datagram;
};

/// Carries a server's datagrams. Any thread may send; sending never blocks or allocates, and may
/// lose the datagram.
class Transport {
 public:
  virtual ~Transport() = default;
  virtual void send(const Path& path, Bytes datagram) = 0;
  /// The same for each in turn, perhaps at less cost.
  virtual void send_all(std::span<const AddressedDatagram> datagrams) {
    for (const AddressedDatagram& each : datagrams) send(*each.path, each.datagram);
  }
};

}  // namespace kirkwood::protocol
