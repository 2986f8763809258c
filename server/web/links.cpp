#include "server/web/links.hpp"

#include "server/status.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

constexpr std::size_t kMostOwnAddresses = 3;

std::string site_at(const std::string& host, std::uint16_t port) {
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return "http://" + (is_ipv6 ? "[" + host + "]" : host) + ':' + std::to_string(port);
}

/// Those at which a server that listens on all its addresses can be reached from elsewhere.
std::vector<std::string> own_sites(const protocol::Address& web,
                                   std::span<const protocol::Ip> own_ips) {
  std::vector<std::string> sites;
  for (const protocol::Ip& ip : own_ips) {
    if (sites.size() < kMostOwnAddresses && (protocol::is_ipv4(ip) || !protocol::is_ipv4(web.ip)))
      sites.push_back(site_at(ip_text(ip), web.port));
  }
  return sites;
}

}  // namespace

Links links_for(const PublicAddress& told, const protocol::Address& game,
                const protocol::Address& web, std::span<const protocol::Ip> own_ips) {
  // Ports that have one number are taken to be mapped alike.
  std::optional<std::uint16_t> mapped = told.web_port;
  if (!mapped && web.port == game.port) mapped = told.game_port;
  Links links{
      .game_port = told.game_port.value_or(game.port),
      .site = told.url,
      .replay_site = told.url.empty() ? ':' + std::to_string(mapped.value_or(web.port)) : told.url};

  // The desktop game takes a link too, and would guess its port from it.
  const auto offer = [&](const std::string& site, std::uint16_t udp_port, std::uint16_t guess) {
    links.front_pages.push_back(site +
                                (udp_port == guess ? "/" : "/?udp=" + std::to_string(udp_port)));
  };
  if (const std::optional<sim::Url> url = sim::parse_url(told.url))
    offer(told.url, links.game_port, url->port.value_or(protocol::kDefaultPort));
  if (mapped && (told.in_container || !told.host.empty()))
    offer(site_at(told.host.empty() ? "localhost" : told.host, *mapped), links.game_port, *mapped);
  if (told.in_container) return links;

  const bool on_all = web.ip == protocol::Ip{} || web.ip == protocol::ipv4({});
  offer(site_at(on_all ? "localhost" : ip_text(web.ip), web.port), game.port, web.port);
  if (!on_all) return links;
  const std::vector<std::string> sites = own_sites(web, own_ips);
  for (const std::string& site : sites) offer(site, game.port, web.port);
  if (!sites.empty()) links.site_on_network = sites[0];
  return links;
}

}  // namespace kirkwood::server
