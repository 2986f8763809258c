#pragma once

#include "server/ops/http_server.hpp"
#include "server/shell/service.hpp"

namespace kirkwood::server {

/// Answers /healthz, /readyz, /metrics and /status.
HttpReply route(Service& service, const std::string& path);

}  // namespace kirkwood::server
