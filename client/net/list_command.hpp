#pragma once

#include "client/net/host_port.hpp"
#include "protocol/session/connection.hpp"

namespace kirkwood::client {

struct ListCommand {
  const char* program = "";  ///< For its messages.
  HostPort server;
  bool web_socket = false;
  protocol::SessionOptions session;  ///< For the password and the server's key.
  bool json = false;
};

/// `--list`: prints the server's rooms, or on stderr why it cannot. Returns the exit code.
int print_rooms(const ListCommand& command);

}  // namespace kirkwood::client
