#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "protocol/secure/crypto.hpp"
#include "server/http/networks.hpp"
#include "server/room/settings.hpp"
#include "server/web/links.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {

class ResultsDesk;

/// What the web port shows, and to whom.
struct SiteSettings {
  std::string server_name;
  std::string motd;
  std::string password;    ///< Empty for none.
  protocol::Key secret{};  ///< Signs cookies, which so last as long as the server's key.
  std::size_t max_players = 0;
  std::size_t max_bots = 0;
  bool makes_rooms = true;
  std::filesystem::path client_folder;  ///< The browser client's files, if it has been built.
  std::optional<std::filesystem::path> replay_folder;  ///< Only if replays are published.
  const ResultsDesk* results = nullptr;                ///< Shown only if they are.
  std::vector<sim::Url> allowed_origins;  ///< Other sites whose pages may join, or frame ours.
  Links links;
};

struct WebSettings {
  // Without these, it takes the game's.
  std::optional<protocol::Ip> ip;
  std::optional<std::uint16_t> port;
  std::vector<Network> trusted_proxies;
  std::size_t clients_per_address = 0;  ///< 0 lifts the limits on an address.
  std::size_t max_web_sockets = 0;
  std::chrono::seconds keep_alive{};
  PublicAddress public_address;
  SiteSettings site;

  /// Takes what the site shares with the game, all of which can change while the server runs.
  void follow(const ServerSettings& server) {
    site.server_name = server.name;
    site.motd = server.motd.view();
    site.password = server.password;
    site.max_players = server.max_players;
    site.max_bots = server.most_bots();
    site.makes_rooms = server.makes_rooms();
    max_web_sockets = server.most_clients() + 1024;
  }
};

}  // namespace kirkwood::server
