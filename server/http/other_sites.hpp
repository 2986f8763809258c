#pragma once

// Keeps other sites' pages from using this server through a visitor's browser, which may reach
// networks that they cannot.

#include <span>

#include "server/http/message.hpp"

namespace kirkwood::server {

/// For a Set-Cookie header on each of our pages. A browser never sends it for another site, so it
/// vouches for our pages behind a proxy that replaces the Host header.
std::string same_site_cookie_header();

/// Whether a browser sent the request for a page that is neither ours, nor from an allowed origin.
bool is_from_other_site(const HttpRequest& request, std::span<const sim::Url> allowed_origins);

/// A site can point a name of its own at our address, and its pages then count as ours: DNS
/// rebinding. So this is true only of an address, a name that public DNS cannot hold, such as
/// `localhost` or a container's, and the names that the operator allows.
bool is_own_host(std::string_view host, std::span<const std::string> allowed_hosts);

/// As a browser writes it, such as "https://example.org".
std::string origin_text(const sim::Url& url);

}  // namespace kirkwood::server
