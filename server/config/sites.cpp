#include "server/config/sites.hpp"

#include "sim/typed/lists.hpp"

namespace kirkwood::server {

std::optional<sim::Url> parse_site(std::string_view text) {
  std::optional<sim::Url> url = sim::parse_url(text);
  if (!url || !url->is_web() || text.find_first_of(" ?#") != std::string_view::npos) return {};
  // It goes into headers, and must match what browsers send, which is no wildcard and only ASCII.
  if (url->host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.:") != std::string::npos)
    return {};
  return url;
}

std::optional<std::vector<sim::Url>> parse_origins(std::string_view list) {
  return sim::typed_list(list, parse_site);
}

std::optional<std::vector<std::string>> parse_hosts(std::string_view list) {
  return sim::typed_list(list, [](std::string_view item) -> std::optional<std::string> {
    const bool has_scheme = item.find("://") != std::string_view::npos;
    std::optional<sim::Url> url = parse_site((has_scheme ? "" : "http://") + std::string(item));
    if (!url) return std::nullopt;
    if (url->host.ends_with('.')) url->host.pop_back();
    return url->host;
  });
}

}  // namespace kirkwood::server
