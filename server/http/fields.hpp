#pragma once

// The values of HTTP's header fields, read by HTTP's grammar (RFC 9110, and 6265 for cookies).

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/http/networks.hpp"

namespace kirkwood::server {

bool accepts_gzip(std::string_view accept_encoding);

/// What follows the name of the scheme, such as "Bearer". None if it is another scheme.
std::optional<std::string> credentials(std::string_view authorization, std::string_view scheme);

/// Those of the cookies of that name. A browser sends one for each path that it was set for.
std::vector<std::string> cookie_values(std::string_view cookies, std::string_view name);

/// Each proxy appends its own peer to X-Forwarded-For, and whatever stands before that is only as
/// true as that peer. So the client is the last address that is not a trusted proxy.
protocol::Ip client_behind(protocol::Ip peer, std::string_view forwarded_for,
                           std::span<const Network> trusted);

}  // namespace kirkwood::server
