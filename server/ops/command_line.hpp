#pragma once

#include <variant>

#include "server/admin/commands.hpp"
#include "server/config/configuration.hpp"

namespace kirkwood::server {

/// What the program has been asked to do.
struct Invocation {
  enum class Task : std::uint8_t { Serve, CheckHealth, Administer, ShowToken };

  Task task = Task::Serve;
  Configuration configuration;
  ConfigurationSource read_again;  ///< To serve.
  // To administer.
  const AdminCommand* command = nullptr;
  AdminFields fields;
  bool json = false;
};

/// From the flags, the KIRKWOOD_* variables and the config file, in that order of precedence. Or an
/// exit code, once help, the version or an error has been printed.
std::variant<Invocation, int> read_command_line(int argc, const char* const* argv);

}  // namespace kirkwood::server
