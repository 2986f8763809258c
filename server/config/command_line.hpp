#pragma once

#include <variant>

#include "server/config/configuration.hpp"

namespace kirkwood::server {

/// The configuration from flags, then variables, then the config file, in that order of precedence.
/// Or the exit code, once help, the version or an error has been printed.
std::variant<Configuration, int> read_command_line(int argc, const char* const* argv);

}  // namespace kirkwood::server
