#pragma once

#include "server/http/message.hpp"
#include "server/runtime/threads/service.hpp"

namespace kirkwood::server {

/// Answers /healthz, /readyz, /metrics and /status.
HttpReply route(Service& service, bool reload_succeeded, const HttpRequest& request);

}  // namespace kirkwood::server
