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
  if (!is_ipv4(ip)) std::fill(ip.begin() + 8, ip.end(), 0);
  return ip;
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
