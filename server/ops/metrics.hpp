#pragma once

#include <string>

#include "server/counters.hpp"
#include "server/shell/udp_socket.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

/// In Prometheus's text format. Without a status, what comes from that is left out.
std::string metrics_text(const Counters& counters, const UdpSocket& socket,
                         const std::optional<Status>& status);

}  // namespace kirkwood::server
