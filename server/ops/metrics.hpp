#pragma once

#include <string>

#include "server/counters.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

/// In Prometheus's text format.
std::string metrics_text(const Counters& counters, const Status& status);

}  // namespace kirkwood::server
