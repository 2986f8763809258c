#pragma once

#include <string_view>

namespace kirkwood::server {

/// The key of the setting that `name` clearly stands for, such as "record_dir" for REPLAY_FOLDER or
/// "max_players" for Server-MaxPlayers. "config" stands for the config file. Empty if there is
/// none.
std::string_view key_meant_by(std::string_view name);

/// Whether `typed` is so near to `key` that it was probably meant to be that.
bool is_slip_for(std::string_view typed, std::string_view key);

}  // namespace kirkwood::server
