#pragma once

#include "server/http/message.hpp"
#include "server/runtime/threads/service.hpp"
#include "server/storage/database.hpp"

namespace kirkwood::server {

/// Answers /healthz, /readyz, /metrics and /status.
HttpReply route(Service& service, const Database& database, const replays::PublicKey& signing_key,
                bool reload_succeeded, const HttpRequest& request);

}  // namespace kirkwood::server
