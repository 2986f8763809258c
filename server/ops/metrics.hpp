#pragma once

#include <string>

#include "protocol/net/sockets.hpp"
#include "protocol/net/web_sockets.hpp"
#include "server/counters.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

/// In Prometheus's text format. Without a status, what comes from that is left out.
std::string metrics_text(const Counters& counters, const protocol::UdpSocket& socket,
                         const protocol::WebSockets::Totals& web_sockets,
                         const std::optional<Status>& status, bool reload_succeeded,
                         std::uint64_t database_errors);

}  // namespace kirkwood::server
