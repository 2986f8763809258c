#pragma once

#include <variant>

#include "client/bots/fleet.hpp"
#include "client/net/host_port.hpp"

namespace kirkwood::client {

struct BotsRequest {
  HostPort server;
  bool web_socket = false;
  FleetSettings fleet;
  bool list = false;  ///< Print the server's rooms, and play nothing.
  bool json = false;
};

/// What to do, or the exit code once the help, the version or an error has been printed.
std::variant<BotsRequest, int> read_bots_command_line(int argc, const char* const* argv);

}  // namespace kirkwood::client
