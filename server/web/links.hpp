#pragma once

// A server knows only its own ports and addresses. Players may reach it by others: through Docker's
// or a router's mapping of ports, or through a proxy. Every link starts from what is worked out
// here.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "protocol/net/address.hpp"
#include "protocol/net/limits.hpp"

namespace kirkwood::server {

/// What the operator, or Agones, has said of how players reach the server.
struct PublicAddress {
  std::string url;   ///< Of the front page, without a final slash.
  std::string host;  ///< Where the ports are mapped: a name, or an address without brackets.
  std::optional<std::uint16_t> game_port;
  std::optional<std::uint16_t> web_port;
  /// Then the server's own addresses are of no use to anyone.
  bool in_container = false;
  bool operator==(const PublicAddress&) const = default;
};

struct Links {
  std::uint16_t game_port = protocol::kDefaultPort;
  /// Where the links that pages make for others start. If it is empty, that is the page's own
  /// address.
  std::string site;
  /// The same, for a page that was opened as `localhost`.
  std::string site_on_network;
  /// See `ServerSettings::replay_site`.
  std::string replay_site;
  /// For the log. There are none if a container's ports are mapped to unknown ones.
  std::vector<std::string> front_pages;
};

/// `game` and `web` are where the server listens, and `own_ips` the machine's on its networks.
Links links_for(const PublicAddress& told, const protocol::Address& game,
                const protocol::Address& web, std::span<const protocol::Ip> own_ips);

}  // namespace kirkwood::server
