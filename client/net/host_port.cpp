#include "client/net/host_port.hpp"

#include <arpa/inet.h>
#include <netdb.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <locale>
#include <optional>

#include "sim/base/text.hpp"

namespace kirkwood::client {
namespace {

constexpr std::size_t kMaxHostBytes = 253;
constexpr std::size_t kNowhere = std::string_view::npos;

bool is_ipv6(std::string_view host) {
  in6_addr ignored{};
  const std::string without_zone(host.substr(0, host.find('%')));
  return inet_pton(AF_INET6, without_zone.c_str(), &ignored) == 1;
}

std::optional<std::uint16_t> parse_port(std::string_view text) {
  std::uint16_t port = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, port);
  if (error != std::errc() || stop != end || port == 0) return std::nullopt;
  return port;
}

protocol::Address address_of(const addrinfo& entry, std::uint16_t port) {
  protocol::Address address{.port = port};
  if (entry.ai_family == AF_INET) {
    std::array<std::uint8_t, 4> parts{};
    std::memcpy(parts.data(), &reinterpret_cast<const sockaddr_in*>(entry.ai_addr)->sin_addr, 4);
    address.ip = protocol::ipv4(parts);
  } else {
    const auto* found = reinterpret_cast<const sockaddr_in6*>(entry.ai_addr);
    std::memcpy(address.ip.data(), &found->sin6_addr, address.ip.size());
    address.scope = found->sin6_scope_id;
  }
  return address;
}

}  // namespace

sim::Result<HostPort> parse_host_port(std::string_view text) {
  const auto refuse = [&](const std::string& cause) {
    return sim::Error{"\"" + sim::to_plain_text(text) + "\" is not HOST[:PORT]: " + cause};
  };
  if (!sim::is_plain_text(text) || text.find_first_of(" /") != kNowhere) {
    return refuse("it has a space, a slash or a control character");
  }
  std::string_view host = text;
  std::string_view rest;
  const bool bracketed = text.starts_with('[');
  if (bracketed) {
    const std::size_t close = text.find(']');
    if (close == kNowhere) return refuse("the closing bracket is missing");
    host = text.substr(1, close - 1);
    rest = text.substr(close + 1);
  } else if (std::ranges::count(text, ':') == 1) {
    host = text.substr(0, text.find(':'));
    rest = text.substr(host.size());
  }
  if (host.empty()) return refuse("the host is missing");
  if (host.size() > kMaxHostBytes) return refuse("the host is longer than 253 bytes");
  if ((bracketed || host.find(':') != kNowhere) && !is_ipv6(host)) {
    return refuse("an IPv6 address looks like ::1 or [::1]:7777");
  }
  if (rest.empty()) return HostPort{std::string(host)};
  const auto port = rest.starts_with(':') ? parse_port(rest.substr(1)) : std::nullopt;
  if (!port) return refuse("the port must follow a colon and be from 1 to 65535");
  return HostPort{std::string(host), *port};
}

std::string canonical_host(const HostPort& server) {
  const std::size_t zone_at = std::min(server.host.find('%'), server.host.size());
  std::string host = server.host.substr(0, zone_at);
  if (in6_addr address{}; inet_pton(AF_INET6, host.c_str(), &address) == 1) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    host = inet_ntop(AF_INET6, &address, text.data(), text.size());
  }
  for (char& letter : host) letter = std::tolower(letter, std::locale::classic());
  if (host.ends_with('.')) host.pop_back();
  return host + server.host.substr(zone_at);
}

sim::Result<std::vector<protocol::Address>> resolve(const HostPort& server) {
  // Without AI_ADDRCONFIG, which hides loopback addresses from a machine that has no network.
  const addrinfo hints{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(server.host.c_str(), nullptr, &hints, &found); error != 0) {
    return sim::Error{"cannot find the host \"" + sim::to_plain_text(server.host) +
                      "\": " + gai_strerror(error)};
  }
  std::vector<protocol::Address> addresses;
  for (const addrinfo* entry = found; entry != nullptr; entry = entry->ai_next) {
    const protocol::Address address = address_of(*entry, server.port);
    if (std::ranges::count(addresses, address) == 0) addresses.push_back(address);
  }
  freeaddrinfo(found);
  return addresses;
}

}  // namespace kirkwood::client
