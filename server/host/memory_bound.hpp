#pragma once

#include <string>

#include "server/host/settings.hpp"

namespace kirkwood::server {

/// The most memory that these settings can take, as a sentence for the log.
std::string memory_statement(const HostSettings& host);

}  // namespace kirkwood::server
