#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/config/lasting_files.hpp"
#include "server/config/match_settings.hpp"
#include "server/log.hpp"
#include "server/runtime/threads/service.hpp"
#include "server/web/settings.hpp"

namespace kirkwood::server {

struct AgonesSettings {
  std::uint16_t port = 9358;  ///< Of the sidecar's REST API, on loopback.
  /// How long an allocated server waits for players.
  protocol::Time patience = std::chrono::seconds(120);
  std::size_t max_rooms = 1;
};

/// All that the server's process runs by.
struct Configuration {
  ServiceSettings service;
  std::string http_bind;
  std::uint16_t http_port = 0;
  std::vector<std::string> allowed_hosts;  ///< Public names by which that port may be asked.
  std::optional<WebSettings> web;
  LastingFiles files;
  std::optional<AgonesSettings> agones;
  LogLevel log_level = LogLevel::Info;
  LogFormat log_format = LogFormat::Text;
  std::vector<std::string> warnings;  ///< To log at the start.
  std::string admin_token;            ///< Empty for none.

  // For a reload.
  Settings settings;  ///< What all this was made from.
  PipedPasswords piped_passwords;
};

enum class Purpose : std::uint8_t {
  Serve,   ///< Reads the files that the settings name, and makes the key and the token if missing.
  Reload,  ///< Leaves out the key and the token.
  Ask,     ///< To reach a running server: touches no file, and fills in only what that needs.
};

sim::Result<Configuration> configure(const Settings& settings, Purpose purpose,
                                     PipedPasswords piped = {});

/// Reads the flags, the variables and the config file again, for a reload.
using ConfigurationSource = std::function<sim::Result<Configuration>(const PipedPasswords&)>;

}  // namespace kirkwood::server
