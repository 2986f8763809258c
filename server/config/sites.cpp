#include "server/config/sites.hpp"

#include "sim/typed/lists.hpp"

namespace kirkwood::server {
namespace {

std::optional<sim::Url> parse_site(std::string_view text) {
  const std::optional<sim::Url> url = parse_page_url(text);
  return url && can_be_origin(*url) ? url : std::nullopt;
}

}  // namespace

std::optional<sim::Url> parse_page_url(std::string_view text) {
  std::optional<sim::Url> url = sim::parse_url(text);
  if (!url || !url->is_web() || text.find_first_of(" ?#") != std::string_view::npos) return {};
  return url;
}

bool can_be_origin(const sim::Url& url) {
  return url.host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.:") ==
         std::string::npos;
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
