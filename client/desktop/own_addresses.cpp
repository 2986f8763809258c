#include "client/desktop/own_addresses.hpp"

#include <algorithm>

#include "protocol/net/sockets.hpp"

namespace kirkwood::client {

std::vector<std::string> reachable_addresses(const protocol::Address& bound) {
  const bool ipv4_only = bound.ip == protocol::ipv4({});
  if (!ipv4_only && bound.ip != protocol::Ip{}) return {bound.text()};

  std::vector<protocol::Ip> ips = protocol::outward_ips();
  if (ipv4_only) std::erase_if(ips, [](const protocol::Ip& ip) { return !protocol::is_ipv4(ip); });
  if (ips.empty()) ips.push_back(protocol::ipv4({127, 0, 0, 1}));
  std::stable_partition(ips.begin(), ips.end(), protocol::is_ipv4);
  std::vector<std::string> texts;
  texts.reserve(ips.size());
  for (const protocol::Ip& ip : ips) texts.push_back(protocol::Address{ip, bound.port}.text());
  return texts;
}

}  // namespace kirkwood::client
