#include "server/gateway/network.hpp"

#include <algorithm>

#include "server/status.hpp"

namespace kirkwood::server {

Network Network::normalised() const {
  Network result{.prefix_bits = prefix_bits};
  const unsigned whole_bytes = prefix_bits / 8;
  std::copy_n(ip.begin(), whole_bytes, result.ip.begin());
  if (whole_bytes < ip.size())
    result.ip[whole_bytes] = ip[whole_bytes] & (0xFF00U >> prefix_bits % 8);
  return result;
}

bool Network::contains(const protocol::Ip& other) const {
  const Network own = normalised();
  return own == Network{other, prefix_bits}.normalised() &&
         protocol::is_ipv4(own.ip) == protocol::is_ipv4(other);
}

Network range_of_visitor(const protocol::Ip& ip) {
  const protocol::Ip origin = protocol::origin_of(ip);
  return {origin, protocol::origin_prefix_bits(origin)};
}

std::string range_text(const Network& range) {
  constexpr unsigned kBitsBeforeIpv4 = 96;
  if (range.prefix_bits == 128) return ip_text(range.ip);
  return ip_text(range.ip) + '/' +
         std::to_string(range.prefix_bits - (protocol::is_ipv4(range.ip) ? kBitsBeforeIpv4 : 0));
}

}  // namespace kirkwood::server
