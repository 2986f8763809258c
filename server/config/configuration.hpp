#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/config/settings.hpp"
#include "server/log.hpp"
#include "server/shell/service.hpp"
#include "server/web/settings.hpp"

namespace kirkwood::server {

struct AgonesSettings {
  std::uint16_t port = 9358;  ///< Of the sidecar's REST API, on loopback.
  /// How long an allocated server waits for players.
  protocol::Time patience = std::chrono::seconds(120);
};

/// All that the server's process runs by.
struct Configuration {
  ServiceSettings service;
  std::string http_bind;
  std::uint16_t http_port = 0;
  std::optional<WebSettings> web;
  std::optional<std::filesystem::path> resume;
  std::optional<AgonesSettings> agones;
  LogLevel log_level = LogLevel::Info;
  LogFormat log_format = LogFormat::Text;
  std::vector<std::string> warnings;  ///< To log at the start.
  bool health_check = false;          ///< Ask a running server, rather than be one.
};

/// Reads the files that the settings name, and makes the key file if it is missing. For a health
/// check it touches no file, and fills in only what that needs.
sim::Result<Configuration> configure(const Settings& settings, bool health_check);

}  // namespace kirkwood::server
