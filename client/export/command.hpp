#pragma once

#include "client/export/request.hpp"

namespace kirkwood::client {

/// All of `kirkwood-client --export`. It shows progress on stderr, and returns the exit code.
int run_export(const ExportRequest& request);

}  // namespace kirkwood::client
