#pragma once

#include "server/http/http_server.hpp"
#include "server/shell/service.hpp"
#include "server/web/settings.hpp"

namespace kirkwood::server {

/// Serves the site beside a service, hands its WebSockets to that service, and logs the link. The
/// result is null if the port was left to its default and cannot be had, which is logged too.
sim::Result<std::unique_ptr<HttpServer>> open_web_port(const WebSettings& settings,
                                                       Service& service);

}  // namespace kirkwood::server
