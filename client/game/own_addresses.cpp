#include "client/game/own_addresses.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <algorithm>
#include <cstring>
#include <optional>

namespace kirkwood::client {
namespace {

std::optional<protocol::Ip> outward_ip(const ifaddrs& entry) {
  if (entry.ifa_addr == nullptr ||
      (entry.ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) {
    return std::nullopt;
  }
  if (entry.ifa_addr->sa_family == AF_INET) {
    std::array<std::uint8_t, 4> parts{};
    std::memcpy(parts.data(), &reinterpret_cast<const sockaddr_in*>(entry.ifa_addr)->sin_addr, 4);
    return protocol::ipv4(parts);
  }
  if (entry.ifa_addr->sa_family != AF_INET6) return std::nullopt;
  const in6_addr& address = reinterpret_cast<const sockaddr_in6*>(entry.ifa_addr)->sin6_addr;
  if (IN6_IS_ADDR_LINKLOCAL(&address)) return std::nullopt;
  protocol::Ip ip{};
  std::memcpy(ip.data(), &address, ip.size());
  return ip;
}

}  // namespace

std::vector<std::string> reachable_addresses(const protocol::Address& bound) {
  const bool ipv4_only = bound.ip == protocol::ipv4({});
  if (!ipv4_only && bound.ip != protocol::Ip{}) return {bound.text()};

  std::vector<protocol::Ip> ips;
  if (ifaddrs* entries = nullptr; getifaddrs(&entries) == 0) {
    for (const ifaddrs* entry = entries; entry != nullptr; entry = entry->ifa_next) {
      const std::optional<protocol::Ip> ip = outward_ip(*entry);
      if (ip && (!ipv4_only || protocol::is_ipv4(*ip))) ips.push_back(*ip);
    }
    freeifaddrs(entries);
  }
  if (ips.empty()) ips.push_back(protocol::ipv4({127, 0, 0, 1}));
  std::stable_partition(ips.begin(), ips.end(), protocol::is_ipv4);
  std::vector<std::string> texts;
  texts.reserve(ips.size());
  for (const protocol::Ip& ip : ips) texts.push_back(protocol::Address{ip, bound.port}.text());
  return texts;
}

}  // namespace kirkwood::client
