#include "client/net/host_port.hpp"

#include <algorithm>
#include <charconv>
#include <locale>
#include <optional>

#include "sim/base/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::client {
namespace {

constexpr std::size_t kMaxHostBytes = 253;
constexpr std::size_t kNowhere = std::string_view::npos;

std::optional<protocol::Ip> parse_ipv6(std::string_view host) {
  if (host.find(':') == kNowhere) return std::nullopt;
  return protocol::parse_ip(std::string(host.substr(0, host.find('%'))));
}

std::optional<std::uint16_t> parse_port(std::string_view text) {
  std::uint16_t port = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, port);
  if (error != std::errc() || stop != end || port == 0) return std::nullopt;
  return port;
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
  if ((bracketed || host.find(':') != kNowhere) && !parse_ipv6(host)) {
    return refuse("an IPv6 address looks like ::1 or [::1]:7777");
  }
  if (rest.empty()) return HostPort{std::string(host)};
  const auto port = rest.starts_with(':') ? parse_port(rest.substr(1)) : std::nullopt;
  if (!port) return refuse("the port must follow a colon and be from 1 to 65535");
  return HostPort{std::string(host), *port};
}

sim::Result<HostPort> typed_host_port(std::string_view text, std::string_view scheme) {
  const sim::Result<std::string> address = sim::typed_address(text, scheme);
  if (!address) return address.error();
  return parse_host_port(*address);
}

std::string text_of(const HostPort& server) {
  const bool is_ipv6 = server.host.find(':') != kNowhere;
  return (is_ipv6 ? "[" + server.host + "]" : server.host) + ":" + std::to_string(server.port);
}

std::string canonical_host(const HostPort& server) {
  const std::size_t zone_at = std::min(server.host.find('%'), server.host.size());
  std::string host = server.host.substr(0, zone_at);
  if (const std::optional<protocol::Ip> ip = parse_ipv6(host)) host = protocol::ipv6_text(*ip);
  for (char& letter : host) letter = std::tolower(letter, std::locale::classic());
  if (host.ends_with('.')) host.pop_back();
  return host + server.host.substr(zone_at);
}

}  // namespace kirkwood::client
