#include "protocol/net/address.hpp"

#include <arpa/inet.h>

#include <algorithm>

namespace kirkwood::protocol {

bool is_ipv4(const Ip& ip) {
  return std::equal(ip.begin(), ip.begin() + 12, ipv4({}).begin());
}

Ip ipv4(std::array<std::uint8_t, 4> parts) {
  return {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, parts[0], parts[1], parts[2], parts[3]};
}

std::string Address::text() const {
  std::array<char, INET6_ADDRSTRLEN> host{};
  const bool v4 = is_ipv4(ip);
  inet_ntop(v4 ? AF_INET : AF_INET6, ip.data() + (v4 ? 12 : 0), host.data(), host.size());
  return (v4 ? "" : "[") + std::string(host.data()) + (v4 ? ":" : "]:") + std::to_string(port);
}

}  // namespace kirkwood::protocol
