#include "server/http/other_sites.hpp"

#include <algorithm>
#include <array>

#include "server/http/fields.hpp"

namespace kirkwood::server {
namespace {

constexpr std::string_view kSameSiteCookieName = "kirkwood-page";

std::uint16_t port_of(const sim::Url& url) {
  return url.port.value_or(url.scheme == "https" ? 443 : 80);
}

}  // namespace

std::string same_site_cookie_header() {
  return std::string(kSameSiteCookieName) + "=1; HttpOnly; SameSite=Strict";
}

bool is_from_other_site(const HttpRequest& request, std::span<const sim::Url> allowed_origins) {
  if (!request.headers.contains("origin")) return false;  // Only browsers send it, and they must.
  // A proxy's Referrer-Policy can make the origin of our own form "null".
  if (request.header("sec-fetch-site") == "same-origin") return false;
  const std::optional<sim::Url> origin = sim::parse_url(request.header("origin"));
  if (!origin) return true;
  // Behind a proxy we don't know the scheme, and many leave the port out of Host.
  const bool same_port = request.url.port ? request.url.port == port_of(*origin)
                                          : !origin->port || request.through_trusted_proxy;
  if (origin->host == request.url.host && same_port) return false;
  const bool host_was_replaced = request.through_trusted_proxy && is_own_host(request.url.host, {});
  if (host_was_replaced && !cookie_values(request.header("cookie"), kSameSiteCookieName).empty())
    return false;
  return std::ranges::count(allowed_origins, origin_text(*origin), origin_text) == 0;
}

bool is_own_host(std::string_view host, std::span<const std::string> allowed_hosts) {
  // Reserved for private networks, but for the last, which is Kubernetes'.
  constexpr std::array kPrivateEndings = {".localhost", ".local", ".internal", ".home.arpa",
                                          ".svc"};
  if (host.ends_with('.')) host.remove_suffix(1);
  return host.find('.') == std::string_view::npos || protocol::parse_ip(std::string(host)) ||
         std::ranges::any_of(kPrivateEndings,
                             [&](const char* end) { return host.ends_with(end); }) ||
         std::ranges::find(allowed_hosts, host) != allowed_hosts.end();
}

std::string origin_text(const sim::Url& url) {
  const bool is_ipv6 = url.host.find(':') != std::string::npos;
  const bool usual_port = port_of(url) == port_of({.scheme = url.scheme});
  return url.scheme + "://" + (is_ipv6 ? "[" + url.host + "]" : url.host) +
         (usual_port ? "" : ":" + std::to_string(*url.port));
}

}  // namespace kirkwood::server
