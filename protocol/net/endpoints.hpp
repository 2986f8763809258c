#pragma once

// Between our addresses and Asio's.

#include <boost/asio/ip/tcp.hpp>

#include "protocol/net/address.hpp"

namespace kirkwood::protocol {

/// `Protocol` is Asio's `tcp` or `udp`.
template <typename Protocol>
typename Protocol::endpoint endpoint_of(const Address& address) {
  namespace ip = boost::asio::ip;
  const ip::address_v6 wide(address.ip, address.scope);
  if (!is_ipv4(address.ip)) return {wide, address.port};
  return {ip::make_address_v4(ip::v4_mapped, wide), address.port};
}

inline Address address_of(const boost::asio::ip::tcp::endpoint& endpoint) {
  const boost::asio::ip::address ip = endpoint.address();
  return {ip.is_v4() ? ipv4(ip.to_v4().to_bytes()) : ip.to_v6().to_bytes(), endpoint.port()};
}

}  // namespace kirkwood::protocol
