#pragma once

// What the server's rooms play, and who may enter them: its own defaults, and its standing rooms.

#include "server/config/settings.hpp"
#include "server/room/settings.hpp"

namespace kirkwood::server {

/// Passwords by the pipe that they came from. A pipe can be read only once, so a reload uses these.
using PipedPasswords = std::map<std::string, std::string>;

/// Fills in the rules, the seats, the password and the standing rooms, and reads the files of
/// those.
[[nodiscard]] std::optional<sim::Error> read_match_settings(const Settings& settings,
                                                            ServerSettings& server,
                                                            PipedPasswords& piped,
                                                            std::vector<std::string>& warnings);

/// The levels that `text` names, as the setting `level` would for that mode.
sim::Result<std::vector<sim::Level>> levels_named(const std::string& text, sim::Mode mode,
                                                  std::vector<std::string>& warnings);

}  // namespace kirkwood::server
