#pragma once

#include <string>

#include "server/room/settings.hpp"

namespace kirkwood::server {

/// The most memory that these settings can take, as a sentence for the log.
std::string memory_statement(const ServerSettings& server);

}  // namespace kirkwood::server
