#include <algorithm>
#include <cstring>

#include "protocol/net/system_sockets.hpp"
#include "sim/base/text.hpp"

namespace kirkwood::protocol {

Ip mapped(in_addr address) {
  Ip ip = ipv4({});
  std::memcpy(&ip[12], &address, sizeof address);
  return ip;
}

Address from_system(const SocketAddress& system) {
  if (system.any.sa_family == AF_INET)
    return {mapped(system.v4.sin_addr), ntohs(system.v4.sin_port)};
  Address address{.port = ntohs(system.v6.sin6_port), .scope = system.v6.sin6_scope_id};
  std::memcpy(address.ip.data(), &system.v6.sin6_addr, address.ip.size());
  return address;
}

Address from_system(const sockaddr& any) {
  SocketAddress system{};
  std::memcpy(&system, &any, any.sa_family == AF_INET ? sizeof system.v4 : sizeof system.v6);
  return from_system(system);
}

socklen_t to_system(const Address& address, bool ipv6, SocketAddress& system) {
  if (!ipv6) {
    system.v4 = {.sin_family = AF_INET, .sin_port = htons(address.port)};
    std::memcpy(&system.v4.sin_addr, &address.ip[12], sizeof(in_addr));
    return sizeof system.v4;
  }
  system.v6 = {
      .sin6_family = AF_INET6, .sin6_port = htons(address.port), .sin6_scope_id = address.scope};
  std::memcpy(&system.v6.sin6_addr, address.ip.data(), address.ip.size());
  return sizeof system.v6;
}

void set_option(int descriptor, int level, int name, int value) {
  setsockopt(descriptor, level, name, reinterpret_cast<const char*>(&value), sizeof value);
}

sim::Result<std::vector<Address>> look_up_host(const std::string& host, std::uint16_t port) {
  // Without AI_ADDRCONFIG, which hides loopback addresses from a machine that has no network.
  const addrinfo hints{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &found); error != 0) {
    return sim::Error{"cannot find the host \"" + sim::to_plain_text(host) +
                      "\": " + look_up_error_text(error)};
  }
  std::vector<Address> addresses;
  for (const addrinfo* entry = found; entry != nullptr; entry = entry->ai_next) {
    Address address = from_system(*entry->ai_addr);
    address.port = port;
    if (std::ranges::count(addresses, address) == 0) addresses.push_back(address);
  }
  freeaddrinfo(found);
  return addresses;
}

std::vector<Ip> outward_ips() {
  std::vector<Ip> ips;
  for (const auto& [ip, mask] : outward_addresses()) {
    const bool link_local = ip[0] == 0xFE && (ip[1] & 0xC0) == 0x80;
    if (!link_local) ips.push_back(ip);
  }
  return ips;
}

std::vector<Ip> gateway_ips() {
  std::vector<Ip> ips;
  for (auto [ip, mask] : outward_addresses()) {
    if (is_ipv4(ip) && !mask) continue;
    // An IPv6 network is a /64.
    for (std::size_t i = mask ? 12 : 8; i < ip.size(); ++i) ip[i] &= mask ? (*mask)[i] : 0;
    ip.back() |= 1;
    ips.push_back(ip);
  }
  return ips;
}

std::vector<Ip> broadcast_ips() {
  std::vector<Ip> ips;
  for (auto [ip, mask] : outward_addresses()) {
    if (!mask) continue;
    for (std::size_t i = 12; i < ip.size(); ++i) ip[i] |= ~(*mask)[i];
    if (std::ranges::count(ips, ip) == 0) ips.push_back(ip);
  }
  return ips;
}

sim::Result<std::unique_ptr<UdpSocket>> UdpSocket::open(const std::string& address,
                                                        std::uint16_t port) {
  const std::optional<Ip> ip = address.empty() ? Ip{} : parse_ip(address);
  if (!ip) return sim::Error{"\"" + address + "\" is not an IPv4 or IPv6 address"};
  const Address local{*ip, port};
  const auto failure = [&] {
    const std::string cause = last_socket_error().message();
    return sim::Error{"cannot listen on UDP " + local.text() + ": " + cause};
  };
  const bool ipv6 = !is_ipv4(*ip);
  const int descriptor = open_udp_socket(ipv6);
  if (descriptor < 0 && address.empty()) return open("0.0.0.0", port);
  if (descriptor < 0) return failure();
  std::unique_ptr<UdpSocket> socket(new UdpSocket(descriptor, ipv6));
  if (ipv6) set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  set_option(descriptor, IPPROTO_IP, IP_PKTINFO, 1);
  set_option(descriptor, SOL_SOCKET, SO_RCVBUF, kBufferBytes);
  set_option(descriptor, SOL_SOCKET, SO_SNDBUF, kBufferBytes);
  SocketAddress system{};
  const socklen_t size = to_system(local, ipv6, system);
  if (::bind(descriptor, &system.any, size) != 0) return failure();
  return socket;
}

void UdpSocket::allow_broadcasts() const {
  set_option(descriptor_, SOL_SOCKET, SO_BROADCAST, 1);
}

Address UdpSocket::local_address() const {
  SocketAddress system{};
  socklen_t size = sizeof system;
  getsockname(descriptor_, &system.any, &size);
  return from_system(system);
}

void UdpSocket::send(const Path& path, Bytes datagram) {
  const std::array one{AddressedDatagram{&path, datagram}};
  send_all(one);
}

}  // namespace kirkwood::protocol
