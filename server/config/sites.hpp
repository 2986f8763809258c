#pragma once

// Reads the settings that name other sites. A list has commas or spaces between its items, and
// gives none if any of them is malformed.

#include <vector>

#include "sim/url/url.hpp"

namespace kirkwood::server {

/// An http or https URL with no query, fragment or space.
std::optional<sim::Url> parse_page_url(std::string_view text);
/// Whether it can go into headers, and match what browsers send: no wildcard, and only ASCII.
bool can_be_origin(const sim::Url& url);

std::optional<std::vector<sim::Url>> parse_origins(std::string_view list);

/// Each is a name, perhaps with a port or as a whole URL.
std::optional<std::vector<std::string>> parse_hosts(std::string_view list);

}  // namespace kirkwood::server
