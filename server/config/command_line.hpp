#pragma once

#include <variant>

#include "server/log.hpp"
#include "server/shell/service.hpp"

namespace kirkwood::server {

struct Configuration {
  ServiceSettings service;
  LogLevel log_level = LogLevel::Info;
};

/// The configuration, or the exit code once help, the version or an error has been printed.
std::variant<Configuration, int> read_command_line(int argc, const char* const* argv);

}  // namespace kirkwood::server
