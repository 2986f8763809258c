#include "server/http/networks.hpp"

#include <algorithm>

#include "sim/typed/lists.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::optional<Network> parse_network(std::string_view text) {
  const std::size_t slash = text.find('/');
  std::string_view address = text.substr(0, slash);
  if (address.starts_with('[') && address.ends_with(']'))
    address = address.substr(1, address.size() - 2);
  const std::optional<protocol::Ip> ip = protocol::parse_ip(std::string(address));
  if (!ip) return std::nullopt;
  if (slash == kNowhere) return Network{*ip};
  const unsigned width = address.find(':') == kNowhere ? 32 : 128;
  const std::optional<std::uint64_t> bits = sim::typed_whole(text.substr(slash + 1), 0, width);
  if (!bits) return std::nullopt;
  return Network{*ip, static_cast<unsigned>(128 - width + *bits)};
}

}  // namespace

std::optional<std::vector<Network>> parse_networks(std::string_view text) {
  return sim::typed_list(text, parse_network);
}

bool is_among(const protocol::Ip& ip, std::span<const Network> networks) {
  return std::ranges::any_of(networks,
                             [&](const Network& network) { return network.contains(ip); });
}

}  // namespace kirkwood::server
