#pragma once

#include "server/config/configuration.hpp"

namespace kirkwood::server {

/// The whole life of the server's process, with its signals, log and HTTP. Returns the exit code.
int serve(const Configuration& configuration, const ConfigurationSource& read_again);

/// Asks the server of this configuration whether it is healthy. Returns the exit code.
int check_health(const Configuration& configuration);

}  // namespace kirkwood::server
