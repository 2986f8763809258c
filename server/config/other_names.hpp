#pragma once

#include <string_view>

namespace kirkwood::server {

/// The key of the setting that `name` clearly stands for, such as "record_dir" for REPLAY_FOLDER or
/// "max_players" for Server-MaxPlayers. "config" stands for the config file. Empty if there is
/// none.
std::string_view key_meant_by(std::string_view name);

}  // namespace kirkwood::server
