#pragma once

// The flags that say which server to join, and how, for the game and the bots alike.

#include "client/net/destination.hpp"
#include "protocol/secure/crypto.hpp"
#include "sim/flags/flags.hpp"

namespace kirkwood::client {

/// A player's or a room's name in a flag: trimmed, and cut to fit with a warning.
std::string name_in_flag(const sim::Flags& flags, const std::string& text, std::size_t max_bytes);

CLI::Option* declare_address(const sim::Flags& flags, const std::function<void(Destination)>& take);
CLI::Option* declare_room(const sim::Flags& flags, const std::function<void(std::string)>& take);
/// Without `--password-file`, the password is that in KIRKWOOD_PASSWORD, as on the server.
CLI::Option* declare_password(const sim::Flags& flags, std::string& password);
CLI::Option* declare_server_key(const sim::Flags& flags, std::optional<protocol::Key>& key);

}  // namespace kirkwood::client
