#include <ifaddrs.h>
#include <linux/sock_diag.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "protocol/net/limits.hpp"
#include "protocol/net/system_sockets.hpp"

namespace kirkwood::protocol {
namespace {

struct alignas(cmsghdr) Control {
  std::array<char, CMSG_SPACE(sizeof(in6_pktinfo)) + CMSG_SPACE(sizeof(in_pktinfo))> bytes;
};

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

std::error_code last_socket_error() {
  return {errno, std::generic_category()};
}

std::string look_up_error_text(int error) {
  return gai_strerror(error);
}

int open_udp_socket(bool ipv6) {
  const int descriptor =
      ::socket(ipv6 ? AF_INET6 : AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (descriptor >= 0 && ipv6) set_option(descriptor, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
  return descriptor;
}

std::vector<InterfaceAddress> outward_addresses() {
  ifaddrs* entries = nullptr;
  if (getifaddrs(&entries) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(entries, freeifaddrs);
  std::vector<InterfaceAddress> addresses;
  for (const ifaddrs* entry = entries; entry != nullptr; entry = entry->ifa_next) {
    const int family = entry->ifa_addr != nullptr ? entry->ifa_addr->sa_family : AF_UNSPEC;
    const bool outward = (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!outward || (family != AF_INET && family != AF_INET6)) continue;
    addresses.push_back({from_system(*entry->ifa_addr).ip});
    if (family == AF_INET && (entry->ifa_flags & IFF_BROADCAST) != 0) {
      addresses.back().broadcast_mask = from_system(*entry->ifa_netmask).ip;
    }
  }
  return addresses;
}

void prepare_listener(int descriptor) {
  set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
}

std::array<int, 2> open_socket_pair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(last_socket_error());
  }
  return ends;
}

std::size_t unsent_bytes(int descriptor) {
  int bytes = 0;
  return ::ioctl(descriptor, SIOCOUTQNSD, &bytes) == 0 ? bytes : 0;
}

UdpSocket::UdpSocket(int descriptor, bool ipv6)
    : descriptor_(descriptor), ipv6_(ipv6), batch_(std::make_unique<Batch>()) {}

UdpSocket::~UdpSocket() {
  ::close(descriptor_);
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
