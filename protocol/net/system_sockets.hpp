#pragma once

// Between sockets.cpp, which uses the Berkeley calls that all systems share, and each system's own
// file. Nothing outside protocol/net/ includes it.

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#endif

#include <system_error>

#include "protocol/net/sockets.hpp"

namespace kirkwood::protocol {

constexpr std::size_t kBatchSize = 32;
/// For a tick's burst from a thousand clients. The kernel caps it at its own maximum.
constexpr int kBufferBytes = 4 << 20;

union SocketAddress {
  sockaddr_in6 v6;
  sockaddr_in v4;
  sockaddr any;
};

Ip mapped(in_addr address);
Address from_system(const SocketAddress& system);
Address from_system(const sockaddr& any);
/// Returns the size of what it wrote.
socklen_t to_system(const Address& address, bool ipv6, SocketAddress& system);
void set_option(int descriptor, int level, int name, int value);

// Each system defines the rest.

std::error_code last_socket_error();
/// For what `getaddrinfo` returned.
std::string look_up_error_text(int error);

/// One that never blocks, is not inherited, and tells where IPv6 datagrams were sent. Negative if
/// that fails.
int open_udp_socket(bool ipv6);

struct InterfaceAddress {
  Ip ip;
  std::optional<Ip> broadcast_mask;  ///< The mask of an IPv4 network that has broadcasts.
};

/// On the networks that are up, other than loopback.
std::vector<InterfaceAddress> outward_addresses();

}  // namespace kirkwood::protocol
