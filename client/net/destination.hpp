#pragma once

// Links in the web's sense: the addresses of a server's pages, as a player pastes them into the
// game or opens them in a browser. Their query says which room to join, and how.

#include <optional>

#include "client/net/host_port.hpp"
#include "protocol/wire/report.hpp"

namespace kirkwood::client {

/// Where an address or a link leads.
struct Destination {
  HostPort server;
  std::string site;  ///< See `site_of`. It is empty unless this was a link.
  std::optional<std::string> room;
  bool spectate = false;
  std::optional<std::size_t> players;
  /// For whoever comes first, and so makes the room. A value that makes no sense is left out.
  sim::MatchSpec spec;
  bool unlisted = false;
  bool locked = false;  ///< The room has a password, so it is not to be made without one.
  /// An identity's code, or the unchecked one in an identity's link. Neither leads to a server.
  std::optional<std::string> identity;
};

/// Reads an address as `typed_host_port` does, or a link to a server's web pages. A link's UDP port
/// is its `udp` parameter, or else the port that it names, or else 7777.
sim::Result<Destination> typed_destination(std::string_view text);

/// Where the pages are that a link leads to one of, such as "https://example.org/kirkwood".
std::string site_of(std::string_view link);

/// The link that leads a browser or the desktop game to a room. Without a `site`, the server's
/// pages are taken to be where they are by default: on the TCP port of the same number.
std::string room_link(const HostPort& server, const std::string& site, const std::string& room,
                      bool unlisted, bool locked);

/// Whether it names a loopback host, and so would lead anyone else to their own machine.
bool is_only_for_this_computer(std::string_view link);

/// The URL of a `ReplayLink` that came from that server. Empty unless it is a web address. A `site`
/// by which the player came is known to work, which the server's own port may not.
std::string replay_url(std::string_view link, const HostPort& server, const std::string& site = "");

}  // namespace kirkwood::client
