#include "protocol/net/system_sockets.hpp"

// These need Winsock's headers first.
#include <iphlpapi.h>
#include <mstcpip.h>
#include <mswsock.h>

#include <algorithm>
#include <cstring>

#include "protocol/net/limits.hpp"

namespace kirkwood::protocol {
namespace {

/// Where a datagram was sent to, or is to be sent from.
template <class Info>
struct PacketInfo {
  WSACMSGHDR header;
  Info info;
};

struct alignas(WSACMSGHDR) Control {
  std::array<char, sizeof(PacketInfo<IN6_PKTINFO>) + sizeof(PacketInfo<IN_PKTINFO>)> bytes;
};

/// After an oversized datagram, the control buffer may be as empty as it was given.
Ip dialled_address(WSAMSG& message) {
  Ip ip{};
  for (WSACMSGHDR* each = WSA_CMSG_FIRSTHDR(&message); each != nullptr && each->cmsg_len > 0;
       each = WSA_CMSG_NXTHDR(&message, each)) {
    if (each->cmsg_level == IPPROTO_IP && each->cmsg_type == IP_PKTINFO) {
      IN_PKTINFO info{};
      std::memcpy(&info, WSA_CMSG_DATA(each), sizeof info);
      return mapped(info.ipi_addr);
    }
    if (each->cmsg_level == IPPROTO_IPV6 && each->cmsg_type == IPV6_PKTINFO)
      std::memcpy(ip.data(), WSA_CMSG_DATA(each), ip.size());
  }
  return ip;
}

template <class Info>
WSABUF attach(Control& control, int level, int type, const Info& info) {
  const PacketInfo<Info> packet{{WSA_CMSG_LEN(sizeof info), level, type}, info};
  std::memcpy(control.bytes.data(), &packet, sizeof packet);
  return {sizeof packet, control.bytes.data()};
}

/// Even on an IPv6 socket, an IPv4 source takes IPv4's message.
WSABUF source_message(const Ip& local, Control& control) {
  if (is_ipv4(local)) {
    IN_PKTINFO info{};
    std::memcpy(&info.ipi_addr, &local[12], sizeof info.ipi_addr);
    return attach(control, IPPROTO_IP, IP_PKTINFO, info);
  }
  IN6_PKTINFO info{};
  std::memcpy(&info.ipi6_addr, local.data(), local.size());
  return attach(control, IPPROTO_IPV6, IPV6_PKTINFO, info);
}

/// Winsock exports no such function, but each socket has one.
LPFN_WSARECVMSG receiving_function(int descriptor) {
  GUID name = WSAID_WSARECVMSG;
  LPFN_WSARECVMSG function = nullptr;
  DWORD size = 0;
  WSAIoctl(descriptor, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name,
           static_cast<void*>(&function), sizeof function, &size, nullptr, nullptr);
  return function;
}

int open_socket(int family, int type) {
  return static_cast<int>(
      WSASocketW(family, type, 0, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT));
}

}  // namespace

struct UdpSocket::Batch {
  struct Slot {
    Path path;
    std::array<std::uint8_t, kMaxDatagramBytes + 1> bytes;
  };

  explicit Batch(int descriptor) : receive(receiving_function(descriptor)) {}

  LPFN_WSARECVMSG receive;
  std::array<Slot, kBatchSize> slots{};
  std::array<AddressedDatagram, kBatchSize> datagrams;
};

std::error_code last_socket_error() {
  return {WSAGetLastError(), std::system_category()};
}

std::string look_up_error_text(int error) {
  return std::system_category().message(error);
}

int open_udp_socket(bool ipv6) {
  const int descriptor = open_socket(ipv6 ? AF_INET6 : AF_INET, SOCK_DGRAM);
  if (descriptor < 0) return descriptor;
  u_long on = 1;
  ioctlsocket(descriptor, FIONBIO, &on);
  // Otherwise another program could take the port from under us,
  set_option(descriptor, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
  // and a datagram to a client that has gone would make the next read fail.
  BOOL reports = FALSE;
  DWORD size = 0;
  WSAIoctl(descriptor, SIO_UDP_CONNRESET, &reports, sizeof reports, nullptr, 0, &size, nullptr,
           nullptr);
  if (ipv6) set_option(descriptor, IPPROTO_IPV6, IPV6_PKTINFO, 1);
  return descriptor;
}

std::vector<InterfaceAddress> outward_addresses() {
  constexpr ULONG kFlags =
      GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
  std::vector<IP_ADAPTER_ADDRESSES> memory(1024);  // The adapters, and all that they point to.
  ULONG size = memory.size() * sizeof memory[0];
  if (GetAdaptersAddresses(AF_UNSPEC, kFlags, nullptr, memory.data(), &size) != NO_ERROR) return {};
  std::vector<InterfaceAddress> addresses;
  for (const auto* adapter = memory.data(); adapter != nullptr; adapter = adapter->Next) {
    if (adapter->OperStatus != IfOperStatusUp || adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK)
      continue;
    for (const auto* each = adapter->FirstUnicastAddress; each != nullptr; each = each->Next) {
      addresses.push_back({from_system(*each->Address.lpSockaddr).ip});
      // Longer prefixes are those of point-to-point links.
      if (!is_ipv4(addresses.back().ip) || each->OnLinkPrefixLength > 30) continue;
      in_addr mask{};
      ConvertLengthToIpv4Mask(each->OnLinkPrefixLength, &mask.s_addr);
      addresses.back().broadcast_mask = mapped(mask);
    }
  }
  return addresses;
}

// Windows allows a quick restart anyway. Its SO_REUSEADDR would let two servers have one port.
void prepare_listener(int descriptor) {
  set_option(descriptor, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
}

// Windows has no `socketpair`, so these are two UDP sockets on loopback that hear only each other.
std::array<int, 2> open_socket_pair() {
  const std::array ends = {open_socket(AF_INET, SOCK_DGRAM), open_socket(AF_INET, SOCK_DGRAM)};
  std::array<SocketAddress, 2> addresses{};
  const auto check = [&](int returned) {
    if (returned == 0) return;
    const std::error_code error = last_socket_error();
    for (const int end : ends) closesocket(end);
    throw std::system_error(error);
  };
  for (std::size_t i = 0; i < 2; ++i) {
    socklen_t size = to_system({ipv4({127, 0, 0, 1})}, false, addresses[i]);
    check(::bind(ends[i], &addresses[i].any, size));
    check(getsockname(ends[i], &addresses[i].any, &size));
  }
  for (std::size_t i = 0; i < 2; ++i)
    check(::connect(ends[i], &addresses[1 - i].any, sizeof(sockaddr_in)));
  return ends;
}

std::size_t unsent_bytes(int /*descriptor*/) {
  return 0;
}

UdpSocket::UdpSocket(int descriptor, bool ipv6)
    : descriptor_(descriptor), ipv6_(ipv6), batch_(std::make_unique<Batch>(descriptor)) {}

UdpSocket::~UdpSocket() {
  closesocket(descriptor_);
}

std::optional<std::string> UdpSocket::buffer_warning() const {
  return std::nullopt;  // Windows sets no cap.
}

std::uint64_t UdpSocket::receive_drops() const {
  return 0;  // It counts them only for the whole machine.
}

void UdpSocket::send_all(std::span<const AddressedDatagram> datagrams) {
  for (const auto& [path, datagram] : datagrams) {
    SocketAddress to{};
    Control control{};
    WSABUF buffer{static_cast<ULONG>(datagram.size()),
                  reinterpret_cast<char*>(const_cast<std::uint8_t*>(datagram.data()))};
    WSAMSG message{.name = &to.any,
                   .namelen = to_system(path->remote, ipv6_, to),
                   .lpBuffers = &buffer,
                   .dwBufferCount = 1};
    const auto send_from = [&](WSABUF source) {
      message.Control = source;
      DWORD sent = 0;
      return WSASendMsg(descriptor_, &message, 0, &sent, nullptr, nullptr) == 0;
    };
    // What answers a broadcast cannot leave from the address that was dialled.
    if (path->local != Ip{} && send_from(source_message(path->local, control))) continue;
    if (!send_from({})) ++send_errors_;
  }
}

bool UdpSocket::receive_all(sim::FunctionRef<void(std::span<const AddressedDatagram>)> use) {
  std::size_t count = 0;
  for (; count < kBatchSize; ++count) {
    Batch::Slot& slot = batch_->slots[count];
    SocketAddress from{};
    Control control{};
    WSABUF buffer{static_cast<ULONG>(slot.bytes.size()),
                  reinterpret_cast<char*>(slot.bytes.data())};
    WSAMSG message{.name = &from.any,
                   .namelen = sizeof from,
                   .lpBuffers = &buffer,
                   .dwBufferCount = 1,
                   .Control = {sizeof control.bytes, control.bytes.data()}};
    DWORD size = 0;
    if (batch_->receive(descriptor_, &message, &size, nullptr, nullptr) != 0) {
      if (WSAGetLastError() != WSAEMSGSIZE) break;
      size = slot.bytes.size();
    }
    slot.path = {from_system(from), dialled_address(message)};
    batch_->datagrams[count] = {&slot.path, {slot.bytes.data(), size}};
  }
  use({batch_->datagrams.data(), count});
  return count == kBatchSize;
}

}  // namespace kirkwood::protocol
