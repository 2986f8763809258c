#include "protocol/net/address.hpp"

#include <algorithm>

#include "protocol/net/system_sockets.hpp"

namespace kirkwood::protocol {

bool is_ipv4(const Ip& ip) {
  return std::equal(ip.begin(), ip.begin() + 12, ipv4({}).begin());
}

Ip ipv4(std::array<std::uint8_t, 4> parts) {
  return {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, parts[0], parts[1], parts[2], parts[3]};
}

Ip origin_of(Ip ip) {
  const auto starts_with = [&](std::initializer_list<std::uint8_t> prefix) {
    return std::equal(prefix.begin(), prefix.end(), ip.begin());
  };
  const auto ipv4_at = [&](std::size_t at, std::uint8_t inverted_bits) {
    std::array<std::uint8_t, 4> parts{};
    for (std::uint8_t& part : parts) part = ip[at++] ^ inverted_bits;
    return ipv4(parts);
  };
  if (starts_with({0, 0x64, 0xFF, 0x9B, 0, 0, 0, 0, 0, 0, 0, 0})) return ipv4_at(12, 0);  // NAT64
  if (starts_with({0x20, 0x01, 0, 0})) return ipv4_at(12, 0xFF);                          // Teredo
  if (starts_with({0x20, 0x02})) return ipv4_at(2, 0);                                    // 6to4
  std::fill(ip.begin() + origin_prefix_bits(ip) / 8, ip.end(), 0);
  return ip;
}

unsigned origin_prefix_bits(const Ip& origin) {
  // Nobody is given a /64 of these. ::/8 has IPv4, loopback and the translators' prefixes.
  const bool is_link_local = origin[0] == 0xFE && (origin[1] & 0xC0) == 0x80;
  return origin[0] == 0 || is_link_local ? 128 : 64;
}

std::optional<Ip> parse_ip(const std::string& text) {
  std::array<std::uint8_t, 4> parts{};
  if (inet_pton(AF_INET, text.c_str(), parts.data()) == 1) return ipv4(parts);
  Ip ip{};
  if (inet_pton(AF_INET6, text.c_str(), ip.data()) == 1) return ip;
  return std::nullopt;
}

std::string ipv6_text(const Ip& ip) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return inet_ntop(AF_INET6, ip.data(), text.data(), text.size());
}

std::string Address::text() const {
  if (!is_ipv4(ip)) return "[" + ipv6_text(ip) + "]:" + std::to_string(port);
  std::array<char, INET_ADDRSTRLEN> host{};
  return inet_ntop(AF_INET, &ip[12], host.data(), host.size()) + (":" + std::to_string(port));
}

}  // namespace kirkwood::protocol
