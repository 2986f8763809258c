#include "protocol/net/sockets.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <linux/sock_diag.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>

#include <algorithm>
#include "protocol/net/limits.hpp"
#include "sim/base/text.hpp"

namespace kirkwood::protocol {
namespace {

constexpr std::size_t kBatchSize = 32;
/// For a tick's burst from a thousand clients. The kernel caps it at its own maximum.
constexpr int kBufferBytes = 4 << 20;

union SocketAddress {
  sockaddr_in6 v6;
  sockaddr_in v4;
  sockaddr any;
};

struct alignas(cmsghdr) Control {
  std::array<char, CMSG_SPACE(sizeof(in6_pktinfo)) + CMSG_SPACE(sizeof(in_pktinfo))> bytes;
};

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

/// IPv4's own message is preferred: for a broadcast, only it has an address to answer from.
Ip dialled_address(msghdr& message) {
  Ip ip{};
  for (cmsghdr* each = CMSG_FIRSTHDR(&message); each != nullptr;
       each = CMSG_NXTHDR(&message, each)) {
    if (each->cmsg_level == IPPROTO_IP && each->cmsg_type == IP_PKTINFO) {
      in_pktinfo info{};
      std::memcpy(&info, CMSG_DATA(each), sizeof info);
      return mapped(info.ipi_spec_dst);
    }
    if (each->cmsg_level == IPPROTO_IPV6 && each->cmsg_type == IPV6_PKTINFO)
      std::memcpy(ip.data(), CMSG_DATA(each) + offsetof(in6_pktinfo, ipi6_addr), ip.size());
  }
  return ip;
}

template <class Info>
void attach(msghdr& message, Control& control, int level, int type, const Info& info) {
  const cmsghdr header{.cmsg_len = CMSG_LEN(sizeof info), .cmsg_level = level, .cmsg_type = type};
  std::memcpy(control.bytes.data(), &header, sizeof header);
  std::memcpy(control.bytes.data() + CMSG_LEN(0), &info, sizeof info);
  message.msg_control = control.bytes.data();
  message.msg_controllen = CMSG_SPACE(sizeof info);
}

/// What a message's header points to.
struct Envelope {
  SocketAddress to;
  iovec buffer;
  Control control;
};

msghdr message_for(const AddressedDatagram& outgoing, bool ipv6, Envelope& envelope) {
  const Path& path = *outgoing.path;
  envelope = {
      .buffer = {const_cast<std::uint8_t*>(outgoing.datagram.data()), outgoing.datagram.size()}};
  msghdr message{.msg_name = &envelope.to,
                 .msg_namelen = to_system(path.remote, ipv6, envelope.to),
                 .msg_iov = &envelope.buffer,
                 .msg_iovlen = 1};
  if (path.local != Ip{} && ipv6) {
    in6_pktinfo info{};
    std::memcpy(&info.ipi6_addr, path.local.data(), path.local.size());
    attach(message, envelope.control, IPPROTO_IPV6, IPV6_PKTINFO, info);
  } else if (path.local != Ip{}) {
    in_pktinfo info{};
    std::memcpy(&info.ipi_spec_dst, &path.local[12], sizeof(in_addr));
    attach(message, envelope.control, IPPROTO_IP, IP_PKTINFO, info);
  }
  return message;
}

void set_option(int descriptor, int level, int name, int value) {
  setsockopt(descriptor, level, name, &value, sizeof value);
}

void for_each_outward_address(sim::FunctionRef<void(const ifaddrs&)> use) {
  ifaddrs* entries = nullptr;
  if (getifaddrs(&entries) != 0) return;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(entries, freeifaddrs);
  for (const ifaddrs* entry = entries; entry != nullptr; entry = entry->ifa_next) {
    const int family = entry->ifa_addr != nullptr ? entry->ifa_addr->sa_family : AF_UNSPEC;
    const bool outward = (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (outward && (family == AF_INET || family == AF_INET6)) use(*entry);
  }
}

}  // namespace

struct UdpSocket::Batch {
  struct Slot {
    SocketAddress from;
    Control control;
    iovec buffer;
    Path path;
    std::array<std::uint8_t, kMaxDatagramBytes + 1> bytes;
  };

  Batch() {
    for (std::size_t i = 0; i < kBatchSize; ++i) make_ready(i);
  }

  /// The kernel writes over the sizes in each header that it fills.
  void make_ready(std::size_t index) {
    Slot& slot = slots[index];
    slot.buffer = {slot.bytes.data(), slot.bytes.size()};
    headers[index].msg_hdr = {.msg_name = &slot.from,
                              .msg_namelen = sizeof slot.from,
                              .msg_iov = &slot.buffer,
                              .msg_iovlen = 1,
                              .msg_control = slot.control.bytes.data(),
                              .msg_controllen = slot.control.bytes.size()};
  }

  std::array<Slot, kBatchSize> slots{};
  std::array<mmsghdr, kBatchSize> headers{};
  std::array<AddressedDatagram, kBatchSize> datagrams;
};

sim::Result<std::vector<Address>> look_up_host(const std::string& host, std::uint16_t port) {
  // Without AI_ADDRCONFIG, which hides loopback addresses from a machine that has no network.
  const addrinfo hints{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &found); error != 0) {
    return sim::Error{"cannot find the host \"" + sim::to_plain_text(host) +
                      "\": " + gai_strerror(error)};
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

std::size_t unsent_bytes(int descriptor) {
  int bytes = 0;
  return ::ioctl(descriptor, SIOCOUTQNSD, &bytes) == 0 ? bytes : 0;
}

std::vector<Ip> outward_ips() {
  std::vector<Ip> ips;
  for_each_outward_address([&](const ifaddrs& entry) {
    const Ip ip = from_system(*entry.ifa_addr).ip;
    const bool link_local = ip[0] == 0xFE && (ip[1] & 0xC0) == 0x80;
    if (!link_local) ips.push_back(ip);
  });
  return ips;
}

std::vector<Ip> broadcast_ips() {
  std::vector<Ip> ips;
  for_each_outward_address([&](const ifaddrs& entry) {
    if (entry.ifa_addr->sa_family != AF_INET || (entry.ifa_flags & IFF_BROADCAST) == 0) return;
    Ip ip = from_system(*entry.ifa_addr).ip;
    const Ip mask = from_system(*entry.ifa_netmask).ip;
    for (std::size_t i = 12; i < ip.size(); ++i) ip[i] |= ~mask[i];
    if (std::ranges::count(ips, ip) == 0) ips.push_back(ip);
  });
  return ips;
}

UdpSocket::UdpSocket(int descriptor, bool ipv6)
    : descriptor_(descriptor), ipv6_(ipv6), batch_(std::make_unique<Batch>()) {}

UdpSocket::~UdpSocket() {
  ::close(descriptor_);
}

sim::Result<std::unique_ptr<UdpSocket>> UdpSocket::open(const std::string& address,
                                                        std::uint16_t port) {
  const std::optional<Ip> ip = address.empty() ? Ip{} : parse_ip(address);
  if (!ip) return sim::Error{"\"" + address + "\" is not an IPv4 or IPv6 address"};
  const Address local{*ip, port};
  const auto failure = [&] {
    const std::string cause = std::generic_category().message(errno);
    return sim::Error{"cannot listen on UDP " + local.text() + ": " + cause};
  };
  const bool ipv6 = !is_ipv4(*ip);
  const int descriptor =
      ::socket(ipv6 ? AF_INET6 : AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (descriptor < 0 && address.empty()) return open("0.0.0.0", port);
  if (descriptor < 0) return failure();
  std::unique_ptr<UdpSocket> socket(new UdpSocket(descriptor, ipv6));
  if (ipv6) set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  if (ipv6) set_option(descriptor, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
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

std::optional<std::string> UdpSocket::buffer_warning() const {
  std::string sizes;
  std::string remedy;
  for (const auto& [option, sysctl] :
       {std::pair(SO_RCVBUF, "net.core.rmem_max"), std::pair(SO_SNDBUF, "net.core.wmem_max")}) {
    int doubled = 0;  // The kernel adds as much again for its own records.
    socklen_t size = sizeof doubled;
    getsockopt(descriptor_, SOL_SOCKET, option, &doubled, &size);
    if (doubled / 2 >= kBufferBytes) continue;
    sizes +=
        (sizes.empty() ? "" : " and ") + std::string(sysctl) + " is " + std::to_string(doubled / 2);
    remedy += " " + std::string(sysctl) + "=" + std::to_string(kBufferBytes);
  }
  if (sizes.empty()) return std::nullopt;
  return "the socket's buffers are under 4 MiB, because " + sizes +
         "; bursts from hundreds of clients may be lost. On the host, run: sysctl -w" + remedy;
}

std::uint64_t UdpSocket::receive_drops() const {
  std::array<std::uint32_t, SK_MEMINFO_VARS> figures{};
  socklen_t size = sizeof figures;
  getsockopt(descriptor_, SOL_SOCKET, SO_MEMINFO, figures.data(), &size);
  return figures[SK_MEMINFO_DROPS];
}

void UdpSocket::send(const Path& path, Bytes datagram) {
  const std::array one{AddressedDatagram{&path, datagram}};
  send_all(one);
}

void UdpSocket::send_all(std::span<const AddressedDatagram> datagrams) {
  while (!datagrams.empty()) {
    const std::size_t count = std::min(datagrams.size(), kBatchSize);
    std::array<Envelope, kBatchSize> envelopes;
    std::array<mmsghdr, kBatchSize> headers;
    for (std::size_t i = 0; i < count; ++i) {
      headers[i] = {.msg_hdr = message_for(datagrams[i], ipv6_, envelopes[i])};
    }
    // It stops before a datagram that fails, and fails itself only if that is the first. Such a
    // datagram is lost, which the protocol mends.
    const int sent = ::sendmmsg(descriptor_, headers.data(), count, 0);
    if (sent <= 0) ++send_errors_;
    datagrams = datagrams.subspan(std::max(sent, 1));
  }
}

bool UdpSocket::receive_all(sim::FunctionRef<void(std::span<const AddressedDatagram>)> use) {
  const int received = ::recvmmsg(descriptor_, batch_->headers.data(), kBatchSize, 0, nullptr);
  const auto count = static_cast<std::size_t>(std::max(received, 0));
  for (std::size_t i = 0; i < count; ++i) {
    Batch::Slot& slot = batch_->slots[i];
    mmsghdr& header = batch_->headers[i];
    slot.path = {from_system(slot.from), dialled_address(header.msg_hdr)};
    batch_->datagrams[i] = {&slot.path, {slot.bytes.data(), header.msg_len}};
    batch_->make_ready(i);
  }
  use({batch_->datagrams.data(), count});
  return count == kBatchSize;
}

}  // namespace kirkwood::protocol
