#pragma once

// `kirkwood-server admin`. These print what they find, and return the exit code.

#include "server/admin/commands.hpp"
#include "server/config/configuration.hpp"

namespace kirkwood::server {

/// Has the server of this configuration carry out the command.
int administer(const Configuration& configuration, const AdminCommand& command, AdminFields fields,
               bool json);

int show_token(const Configuration& configuration, bool json);

}  // namespace kirkwood::server
