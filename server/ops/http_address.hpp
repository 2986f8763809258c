#pragma once

// A server with a data folder notes there where its operator's port is. So `admin` and
// `healthcheck` need only that folder, even if a flag or the system chose the port.

#include "server/config/configuration.hpp"
#include "server/http/message.hpp"

namespace kirkwood::server {

void note_http_address(const Configuration& configuration, std::uint16_t port);

/// One request to the server of this configuration. Settings that name its address win over the
/// note. It is a POST if it has `json`.
sim::Result<HttpReply> ask_server(const Configuration& configuration, const std::string& path,
                                  std::chrono::milliseconds timeout,
                                  const std::optional<std::string>& json = {},
                                  const std::string& token = "");

}  // namespace kirkwood::server
