#include "server/http/fields.hpp"

#include <boost/beast/http/rfc7230.hpp>

#include "sim/base/text.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

boost::beast::string_view for_beast(std::string_view text) {
  return {text.data(), text.size()};
}

/// HTTP's white space is only these two.
std::string_view without_padding(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Some proxies add the port, and then put an IPv6 address in brackets.
std::optional<protocol::Ip> forwarded_ip(std::string_view item) {
  const std::optional<sim::Url> with_port = sim::parse_authority(item);
  return protocol::parse_ip(with_port ? with_port->host : std::string(item));
}

}  // namespace

bool accepts_gzip(std::string_view accept_encoding) {
  using boost::beast::iequals;
  bool accepts_any = false;
  // One at a time, since Beast's own list ends at the first item that has a parameter.
  while (!accept_encoding.empty()) {
    const boost::beast::http::ext_list item(for_beast(sim::take_until(accept_encoding, ',')));
    for (const auto& [coding, parameters] : item) {
      bool wanted = true;
      for (const auto& [name, weight] : parameters) {
        if (iequals(name, "q")) wanted = weight.find_first_not_of("0.") != weight.npos;
      }
      if (iequals(coding, "gzip")) return wanted;
      if (coding == "*") accepts_any = wanted;
    }
  }
  return accepts_any;
}

std::optional<std::string> credentials(std::string_view authorization, std::string_view scheme) {
  if (!boost::beast::iequals(for_beast(sim::take_until(authorization, ' ')), for_beast(scheme)))
    return std::nullopt;
  return std::string(without_padding(authorization));
}

std::vector<std::string> cookie_values(std::string_view cookies, std::string_view name) {
  std::vector<std::string> values;
  while (!cookies.empty()) {
    std::string_view pair = without_padding(sim::take_until(cookies, ';'));
    if (sim::take_until(pair, '=') == name) values.emplace_back(pair);
  }
  return values;
}

protocol::Ip client_behind(protocol::Ip peer, std::string_view forwarded_for,
                           std::span<const Network> trusted) {
  constexpr std::size_t kNone = std::string_view::npos;
  while (is_among(peer, trusted)) {
    const std::size_t comma = forwarded_for.rfind(',');
    const std::optional<protocol::Ip> named =
        forwarded_ip(without_padding(forwarded_for.substr(comma == kNone ? 0 : comma + 1)));
    if (!named) break;
    peer = *named;
    forwarded_for = forwarded_for.substr(0, comma == kNone ? 0 : comma);
  }
  return peer;
}

}  // namespace kirkwood::server
