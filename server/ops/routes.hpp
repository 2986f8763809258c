#pragma once

#include "server/http/message.hpp"
#include "server/shell/service.hpp"

namespace kirkwood::server {

/// Answers /healthz, /readyz, /metrics and /status.
HttpReply route(Service& service, bool reload_succeeded, const HttpRequest& request);

}  // namespace kirkwood::server
